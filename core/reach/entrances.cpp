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

std::optional<OtherEntrances> searchOtherEntrances(const StillLevel& level, const std::function<ReachArea()>& reached,
                                                   const Progress& progress)
{
    OtherEntrances found{std::vector<bool>(level.targets.size())};
    std::vector<Entrance> entrances = entrancesOf(level);
    if (!entrances.empty())
        std::erase_if(entrances,
                      [area = reached()](const Entrance& entrance) { return area.comesNear(entrance.player); });
    if (entrances.empty()) return found;

    constexpr std::size_t mostSearches = 64;
    StillLevel entered = level;
    BoxIndex seen(level.squareSide);
    std::size_t searches = 0;
    for (const Entrance& entrance : entrances) {
        if (!seen.near(entrance.player).empty()) continue;
        found.isComplete = ++searches <= mostSearches;
        if (!found.isComplete) break;
        entered.player.moveBy(entrance.player.position() - entered.player.box.position());
        // The later searches get less, so that all together stay within a few times the first one's limit.
        const std::optional<MoveGraph> graph = explore(entered, progress, mostFramesExplored / 4 / searches);
        if (!graph) return std::nullopt;
        for (const MoveGraph::State& state : graph->states) seen.add(state.box);
        for (std::size_t target = 0; target < found.touched.size(); ++target) {
            const bool isItself = level.targets[target].object.key == entrance.door;
            if (!isItself && !graph->touches[target].empty()) found.touched[target] = true;
        }
        found.isComplete = graph->isComplete;
        if (!found.isComplete) break;
    }
    return found;
}

}  // namespace broadscope
