#include "core/reach/cost_map.h"

#include "core/base/text.h"
#include "core/reach/box_index.h"
#include "core/reach/dead_ends.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

#include <set>

namespace broadscope {
namespace {

using TestsBySquare = std::map<Square, std::uint64_t>;

std::set<Square> squaresReached(const ReachArea& area, float side)
{
    std::set<Square> squares;
    for (std::size_t index = 0; index < area.cells.size(); ++index) {
        if (area.cells[index] == ReachArea::Cell::Unreached) continue;
        const std::size_t row = index / area.columns;
        const Vec2 cell{static_cast<float>(index % area.columns) + 0.5F, static_cast<float>(row) + 0.5F};
        squares.insert(Square::at(area.origin + cell * area.side, side));
    }
    return squares;
}

/// Adds the tests that the player asks for in each square. Returns false if it is cancelled.
bool addPlayersTests(const Level& level, const std::set<Square>& squares, float side, TestsBySquare& tests,
                     const Progress& progress)
{
    const LevelObject* player = level.firstPlayer();
    if (player == nullptr) return true;
    // Only the player moves, so with the filter for still objects on, every test is its own.
    BroadPhaseSettings settings = level.setup.broadPhase;
    settings.filters.moving = true;
    CollisionWorld world(level.setup.space, settings, makeAnyBroadPhase);
    forEachCell(level.setup.types.size(), [&](TypePair cell) {
        world.setInteraction(cell, cell.includes(player->type) && level.setup.matrix.interacts(cell));
    });
    const ObjectId id = world.objects().create({player->type, player->box});
    for (const LevelObject& object : level.objects) {
        if (object.key != player->key) world.objects().create({object.type, object.box, {}, object.active});
    }
    world.findPairs();
    for (const Square square : squares) {
        if (progress && !progress(1)) return false;
        world.beginStep();
        world.objects().jumpTo(id, square.box(side).centre() - player->box.size() / 2);
        world.findPairs();
        tests[square] += world.counts().overlapTests;
    }
    return true;
}

}  // namespace

std::optional<CostMap> measureCosts(const Level& level, const ReachArea& area, const Progress& progress)
{
    const float side = std::max(level.setup.broadPhase.cellSize, 16.0F);
    const LevelObject* player = level.firstPlayer();
    // A large level is played for less than ten seconds, so that the wait stays short.
    const std::size_t frames = std::clamp<std::size_t>(2'000'000 / (level.slotCount() + 1), 10, 600);
    TestsBySquare peaks;
    FrameRecorder recorder;
    Simulation simulation(level, &recorder);
    // Frame 0 is left out, because everything is new on it, and is tested once.
    for (std::size_t frame = 1; frame <= frames; ++frame) {
        if (progress && !progress(static_cast<double>(frame) / static_cast<double>(frames))) return std::nullopt;
        simulation.step();
        TestsBySquare tests;
        for (const FrameObject& object : recorder.frame()->objects) {
            if (object.tests > 0 && (player == nullptr || object.identity.key != player->key))
                tests[Square::at(object.box.centre(), side)] += object.tests;
        }
        for (const auto& [square, count] : tests) peaks[square] = std::max(peaks[square], count);
    }
    if (!addPlayersTests(level, squaresReached(area, side), side, peaks, progress)) return std::nullopt;
    CostMap costs;
    for (const auto& [square, count] : peaks) {
        if (count > 0) costs.places.push_back({square.box(side), count});
    }
    std::ranges::stable_sort(costs.places, std::greater(), &CostMap::Place::tests);
    return costs;
}

std::string summaryOf(const CostMap& costs, std::uint32_t budget)
{
    if (costs.places.empty()) return "Nothing that moves asks for an overlap test.";
    const CostMap::Place& worst = costs.places.front();
    const auto over = static_cast<std::size_t>(
        std::ranges::count_if(costs.places, [budget](const CostMap::Place& place) { return place.tests > budget; }));
    const std::string verdict = over == 0 ? "That is within the budget."
                                          : counted(over, "place") + (over == 1 ? " is" : " are") +
                                                " over the budget of " + grouped(budget) + '.';
    return "The costliest place is near " + placeText(worst.box.centre()) + ", with up to " +
           counted(worst.tests, "overlap test") + " a frame. " + verdict;
}

}  // namespace broadscope
