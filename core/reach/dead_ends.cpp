#include "core/reach/dead_ends.h"

#include "core/reach/local_world.h"

#include <fmt/format.h>

#include <numeric>

namespace broadscope {
namespace {

/// Joins numbers into groups.
class Groups {
public:
    explicit Groups(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    void join(std::size_t a, std::size_t b) { m_parents[of(a)] = of(b); }

    /// Returns the same number for all members of a group.
    std::size_t of(std::size_t member)
    {
        while (m_parents[member] != member) member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }

private:
    std::vector<std::size_t> m_parents;
};

/// Returns where the player comes to rest with no key pressed. For a start in mid-air, that is as good as the start.
Box restingPlace(const StillLevel& level)
{
    LocalWorld world(level);
    for (int frame = 0; frame < 600 && level.isPlatformer() && !world.isStanding(); ++frame) world.step({});
    return world.player().box;
}

/// Returns the member whose place is nearest to the mean of all their places.
template <typename PlaceOf>
std::size_t middleOf(const std::vector<std::size_t>& members, PlaceOf placeOf)
{
    shapes::Point sum;
    for (const std::size_t member : members) sum = sum + shapes::Point::of(placeOf(member));
    const Vec2 mean = (sum * (1 / static_cast<double>(members.size()))).rounded();
    return std::ranges::min(members, {}, [&](std::size_t member) { return length(placeOf(member) - mean); });
}

}  // namespace

std::vector<bool> trappedStates(const StillLevel& level, const MoveGraph& graph)
{
    // Seen from above, every move can be taken back, unless something is one-way.
    const bool isReversible =
        !level.isPlatformer() && std::ranges::none_of(level.obstacles, [&](const StillLevel::Obstacle& each) {
            return level.setup.isOneWay(each.object);
        });
    std::vector<bool> trapped(graph.states.size(), graph.isComplete && !isReversible);
    std::vector<std::size_t> free;
    const auto release = [&](std::size_t state) {
        if (trapped[state]) free.push_back(state);
        trapped[state] = false;
    };
    const Box rest = restingPlace(level);
    for (std::size_t index = 0; index < trapped.size(); ++index) {
        const MoveGraph::State& state = graph.states[index];
        if (index == 0 || state.escapes || overlaps(state.box, rest) || overlaps(state.box, level.player.box))
            release(index);
    }
    auto byEnd = graph.edges;
    using Edge = decltype(byEnd)::value_type;
    std::ranges::sort(byEnd, {}, &Edge::second);
    while (!free.empty()) {
        const auto state = static_cast<MoveGraph::StateId>(free.back());
        free.pop_back();
        for (auto edge = std::ranges::lower_bound(byEnd, state, {}, &Edge::second);
             edge != byEnd.end() && edge->second == state; ++edge)
            release(static_cast<std::size_t>(edge->first));
    }
    return trapped;
}

std::vector<ReachFinding> findTraps(const MoveGraph& graph, const std::vector<bool>& trapped)
{
    Groups groups(trapped.size());
    for (const auto& [from, to] : graph.edges) {
        if (trapped[static_cast<std::size_t>(from)])
            groups.join(static_cast<std::size_t>(from), static_cast<std::size_t>(to));
    }
    std::map<std::size_t, std::vector<std::size_t>> floors;
    for (std::size_t state = 0; state < trapped.size(); ++state) {
        if (trapped[state] && graph.states[state].stands) floors[groups.of(state)].push_back(state);
    }
    std::vector<ReachFinding> traps;
    for (const auto& entry : floors) {
        const MoveGraph::State& state =
            graph.states[middleOf(entry.second, [&](std::size_t each) { return graph.states[each].box.centre(); })];
        const Vec2 where = state.box.centre();
        traps.push_back({.kind = ReachKind::Trap,
                         .where = where,
                         .message = "The player can get to " + placeText(where) +
                                    ", but from there it can reach neither its start nor a door or a goal. Add a way "
                                    "out, or a hazard that sends it back.",
                         .route = graph.routeTo(state.arrival)});
    }
    return traps;
}

std::vector<ReachFinding> findFalls(const StillLevel& level, const MoveGraph& graph)
{
    const float side =
        std::max({level.player.box.width, level.player.box.height, level.player.behaviour.speed / 8, 8.0F});
    std::map<Square, std::size_t> firstIn;
    Groups groups(graph.falls.size());
    // A fall that ends deep under the world is put on its edge.
    const auto placeOf = [&](std::size_t fall) {
        const Vec2 at = graph.falls[fall].at;
        const Vec2 onEdge = nearestPoint(level.setup.space.bounds, at);
        return level.isPlatformer() && level.gravity() > 0 ? Vec2{at.x, onEdge.y} : onEdge;
    };
    for (std::size_t fall = 0; fall < graph.falls.size(); ++fall)
        groups.join(fall, firstIn.try_emplace(Square::at(placeOf(fall), side), fall).first->second);
    for (const auto& [square, fall] : firstIn) {
        for (const Square step : {Square{1, -1}, {1, 0}, {1, 1}, {0, 1}}) {
            if (const auto beside = firstIn.find({square.column + step.column, square.row + step.row});
                beside != firstIn.end())
                groups.join(fall, beside->second);
        }
    }
    std::map<std::size_t, std::vector<std::size_t>> stretches;
    for (std::size_t fall = 0; fall < graph.falls.size(); ++fall) stretches[groups.of(fall)].push_back(fall);

    std::vector<ReachFinding> falls;
    for (const auto& entry : stretches) {
        const std::size_t middle = middleOf(entry.second, placeOf);
        const std::string advice = level.isPlatformer()
                                       ? ". If that is meant as a pit, put a hazard in it. Otherwise close the gap."
                                       : ". Close the gap with a wall.";
        falls.push_back({.kind = ReachKind::FallsOut,
                         .where = placeOf(middle),
                         .message = "The player can leave the world at " + placeText(placeOf(middle)) + advice,
                         .route = graph.routeTo(graph.falls[middle].move)});
    }
    std::ranges::sort(falls, {}, [](const ReachFinding& fall) { return fall.where.x; });
    return falls;
}

std::string placeText(Vec2 point)
{
    return fmt::format("({}, {})", std::lround(point.x), std::lround(point.y));
}

}  // namespace broadscope
