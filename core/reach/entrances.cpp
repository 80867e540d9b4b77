#include "core/reach/entrances.h"

#include "core/reach/explorer.h"
#include "core/shapes/narrow_phase.h"

#include <set>

namespace broadscope {

namespace {

struct Entrance {
    Box player;
    std::optional<Key> door;  ///< A door that the player must still be able to get to from inside the level.
};

std::vector<Entrance> entrancesOf(const StillLevel& level)
{
    const Vec2 size{std::max(level.player.box.width, 1.0F), std::max(level.player.box.height, 1.0F)};
    const Box& bounds = level.setup.space.bounds;
    const Box room = Box::between(bounds.position(), bounds.position() + bounds.size() - size);
    std::vector<Entrance> entrances;
    const auto add = [&](Vec2 middle, std::optional<Key> door) {
        const Box box = Box::at(nearestPoint(room, middle - size / 2), size);
        const bool isBlocked = std::ranges::any_of(level.obstacleIndex.near(box), [&](std::size_t index) {
            const StillLevel::Obstacle& obstacle = level.obstacles[index];
            return level.isWall(obstacle) && shapes::overlaps(obstacle.object.startShape(), shapes::PlacedShape(box));
        });
        if (!isBlocked) entrances.push_back({box, door});
    };
    for (const EdgeExit& exit : level.setup.exits) {
        const float steps = std::clamp(4 * length(exit.area.size()) / std::min(size.x, size.y), 1.0F, 4000.0F);
        for (int step = 0; step <= static_cast<int>(steps); ++step)
            add(exit.area.position() + exit.area.size() * (static_cast<float>(step) / steps), std::nullopt);
    }
    std::set<std::string> arrivals;
    for (const StillLevel::Target& target : level.targets) {
        if (target.object.source) arrivals.insert(target.object.source->arrivesAt);
    }
    for (const StillLevel::Target& target : level.targets) {
        const LevelObject& door = target.object;
        if (!door.source) continue;
        const auto* id = std::get_if<std::string>(&door.source->item);
        if (id != nullptr && !id->empty() && arrivals.contains(*id)) {
            add(door.box.centre(), std::nullopt);
        } else if (!door.source->leadsTo.empty()) {
            add(door.box.centre(), door.key);
        }
    }
    return entrances;
}

}  // namespace

std::optional<std::vector<bool>> touchedFromOtherEntrances(StillLevel level, const ReachArea& reached,
                                                           const Progress& progress)
{
    constexpr std::size_t mostSearches = 16;
    std::vector<bool> touched(level.targets.size());
    BoxIndex seen(level.squareSide);
    std::size_t searches = 0;
    for (const Entrance& entrance : entrancesOf(level)) {
        if (reached.comesNear(entrance.player) || !seen.near(entrance.player).empty()) continue;
        if (++searches > mostSearches) break;
        level.player.moveBy(entrance.player.position() - level.player.box.position());
        const std::optional<MoveGraph> graph = explore(level, progress, mostFramesExplored / 4 / mostSearches);
        if (!graph) return std::nullopt;
        for (const MoveGraph::State& state : graph->states) seen.add(state.box);
        for (std::size_t target = 0; target < touched.size(); ++target) {
            const bool isItself = level.targets[target].object.key == entrance.door;
            touched[target] = touched[target] || (!isItself && !graph->touches[target].empty());
        }
    }
    return touched;
}

}  // namespace broadscope
