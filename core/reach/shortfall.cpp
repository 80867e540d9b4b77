#include "core/reach/shortfall.h"

#include "core/base/text.h"
#include "core/shapes/narrow_phase.h"

#include <fmt/format.h>

#include <set>

namespace broadscope {
namespace {

Vec2 gapBetween(const Box& from, const Box& to)
{
    const auto along = [](float before, float after) { return before > 0 ? before : (after > 0 ? -after : 0); };
    return {along(to.x - from.right(), from.x - to.right()), along(to.y - from.bottom(), from.y - to.bottom())};
}

std::string pixelsText(float distance)
{
    return fmt::format("{} px", std::max(1L, std::lround(distance)));
}

}  // namespace

Shortfalls::Shortfalls(const StillLevel& level, const MoveGraph& graph)
    : m_level(level), m_graph(graph), m_states(level.squareSide)
{
    for (const MoveGraph::State& state : graph.states) m_states.add(Box::at(state.box.centre(), {}));
}

ReachFinding Shortfalls::explain(const LevelObject& target) const
{
    Try best = bestTryAt(target.box, false);
    std::string aim = "it";
    // Once on its ledge, the player could walk to the target, so the jump needs to get only that far.
    if (const std::optional<Box> ledge = m_level.isPlatformer() ? ledgeUnder(target.box) : std::nullopt) {
        const Try landing = bestTryAt(*ledge, true);
        if (!landing.isWalledOff && length(landing.gap) > 0 && landing.gap.y <= 0 &&
            (best.isWalledOff || length(landing.gap) < length(best.gap))) {
            best = landing;
            aim = "the ledge under it";
        }
    }
    const std::string distance = pixelsText(length(best.gap));
    std::string cause = "The nearest that the player gets is " + distance + " away.";
    if (hasWallBetween(target.box.centre(), target.box.centre())) {
        cause = "It is inside a wall.";
    } else if (best.isWalledOff) {
        cause = "The player gets within " + distance + " of it, but a wall is between them.";
    } else if (m_level.isPlatformer() && best.gap.y <= 0) {
        cause = "The best jump falls " + distance + " short of " + aim + '.';
    }
    const MoveGraph::State& state = m_graph.states[best.state];
    return {.kind = ReachKind::Unreachable,
            .objects = {target.key},
            .where = target.box.centre(),
            .message = "The player cannot get to " + inQuotes(target.id) + ". " + cause,
            .route = m_graph.routeTo(state.arrival),
            .nearest = state.box};
}

Shortfalls::Try Shortfalls::bestTryAt(const Box& goal, bool byFeet) const
{
    const auto gapOf = [&](std::size_t state) {
        const Box& box = m_graph.states[state].box;
        return gapBetween(byFeet ? Box{box.x, box.bottom(), box.width, 0} : box, goal);
    };
    const auto isClear = [&](std::size_t state) {
        const Box& box = m_graph.states[state].box;
        // The way onto a ledge leads up its side, and then over its edge.
        const Vec2 from = byFeet ? Vec2{box.centre().x, goal.y - 1} : box.centre();
        const Vec2 to = byFeet ? nearestPoint(goal, from) - Vec2{0, 1} : goal.centre();
        return !hasWallBetween(box.centre(), from) && !hasWallBetween(from, to);
    };
    std::vector<std::size_t> near;
    for (float reach = m_level.squareSide; near.empty(); reach *= 2) near = m_states.near(goal.grownBy(reach));
    std::ranges::sort(near, {}, [&](std::size_t state) { return length(gapOf(state)); });
    // States crowd together, so only one in each few pixels gets a ray.
    constexpr std::size_t mostPlacesTried = 400;
    std::set<Square> tried;
    for (auto state = near.begin(); state != near.end() && tried.size() < mostPlacesTried; ++state) {
        const bool isNewPlace =
            tried.insert(Square::at(m_graph.states[*state].box.centre(), m_level.squareSide / 16)).second;
        if (isNewPlace && isClear(*state)) return {*state, gapOf(*state)};
    }
    return {near.front(), gapOf(near.front()), true};
}

/// If the two points are the same, it returns true if that point is in a wall.
bool Shortfalls::hasWallBetween(Vec2 from, Vec2 to) const
{
    return std::ranges::any_of(m_level.obstacleIndex.near(Box::between(from, to)), [&](std::size_t index) {
        const StillLevel::Obstacle& obstacle = m_level.obstacles[index];
        if (!m_level.isWall(obstacle)) return false;
        const shapes::PlacedShape wall = obstacle.object.startShape();
        return from == to ? shapes::overlaps(wall, shapes::PlacedShape(Box::at(from, {})))
                          : shapes::castRay(wall, from, to).has_value();
    });
}

std::optional<Box> Shortfalls::ledgeUnder(const Box& target) const
{
    const float reach = m_level.player.behaviour.jump + m_level.player.box.height;
    std::optional<Box> top;
    for (const std::size_t index : m_level.obstacleIndex.near({target.x, target.bottom(), target.width, reach})) {
        const StillLevel::Obstacle& obstacle = m_level.obstacles[index];
        const Box& box = obstacle.object.box;
        if (obstacle.blocks && box.y >= target.centre().y && (!top || box.y < top->y))
            top = {box.x, box.y, box.width, 0};
    }
    return top;
}

}  // namespace broadscope
