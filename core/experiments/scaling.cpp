#include "core/experiments/scaling.h"

#include "core/base/random.h"

namespace broadscope {

namespace {

Level swarmOf(std::size_t objects)
{
    const float side = 40 * std::sqrt(static_cast<float>(objects));
    Level level;
    level.setup.space = {{0, 0, side, side}, Edges::Bounce};
    level.setup.types.push_back({.name = "box"});
    level.setup.matrix.set({typeAt(0), typeAt(0)}, true);
    Random random(objects);
    for (std::size_t made = 0; made < objects; ++made) {
        LevelObject& object = level.add(
            {.id = std::to_string(made), .box = {random.between(0, side - 12), random.between(0, side - 12), 12, 12}});
        object.velocity = {random.between(-60, 60), random.between(-60, 60)};
    }
    return level;
}

}  // namespace

std::optional<std::vector<ScalingCurve>> measureScaling(const std::vector<Strategy>& strategies,
                                                        const Progress& progress)
{
    constexpr std::size_t sizes = 9;
    constexpr double slowest = 100;
    std::vector<ScalingCurve> curves;
    curves.reserve(strategies.size());
    for (const Strategy strategy : strategies) curves.push_back({strategy});
    for (std::size_t size = 0; size < sizes; ++size) {
        const Level level = swarmOf(std::size_t{125} << size);
        const auto keepGoing = [&](double /*done*/) { return progress(static_cast<double>(size) / sizes); };
        for (ScalingCurve& curve : curves) {
            if (!curve.points.empty() && curve.points.back().milliseconds > slowest) continue;
            const std::optional<Trial> trial =
                runTrial(level, {.strategy = curve.strategy, .cellSize = 32}, 6, nullptr, keepGoing);
            if (!trial) return std::nullopt;
            curve.points.push_back(
                {level.objects.size(), trial->perFrame(&WorkCounts::overlapTests), std::ranges::min(trial->times)});
        }
    }
    return curves;
}

}  // namespace broadscope
