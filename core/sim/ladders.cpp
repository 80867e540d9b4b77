#include "core/sim/ladders.h"

#include "core/contacts/queries.h"
#include "core/sim/surface.h"

#include <utility>

namespace broadscope {
namespace {

/// Feet that are within this many pixels of a ladder's top stand on it.
constexpr float rungGap = 1;
/// A player climbs at this share of its running speed.
constexpr float climbShare = 0.6F;

/// Returns the top of the highest ladder in an area that the player interacts with.
std::optional<float> ladderTopIn(const SimulationState& sim, const Actor& player, const Box& area)
{
    std::optional<float> top;
    const ObjectStore& objects = sim.objects();
    for (const ObjectId id : queryBox(sim.world, area, sim.ladders).hits) {
        if (sim.world.scene().matrix.interacts({objects[player.id].type, objects[id].type}))
            top = std::min(top.value_or(objects[id].box.y), objects[id].box.y);
    }
    return top;
}

/// Moves the player far enough into a one-way platform that it is let through. Returns false on any other ground.
bool dropThroughFloor(SimulationState& sim, const Actor& player)
{
    constexpr float depth = 4;
    const Box box = sim.objects()[player.id].box;
    const Box below{box.x + rungGap, box.bottom(), std::max(0.0F, box.width - 2 * rungGap), depth};
    for (const ObjectId id : queryBox(sim.world, below).hits) {
        const TypePair cell{sim.objects()[player.id].type, sim.objects()[id].type};
        const bool blocks = sim.world.scene().matrix.interacts(cell) && sim.setup().blocksBodies(cell);
        if (id != player.id && blocks && !isOneWay(sim, id)) return false;
    }
    sim.objects().jumpTo(player.id, box.position() + Vec2{0, depth});
    return true;
}

}  // namespace

std::optional<LadderStep> useLadders(SimulationState& sim, Actor& player, Buttons buttons, bool onGround)
{
    const bool wasClimbing = std::exchange(player.state.climbing, false);
    if (sim.ladders.empty()) return std::nullopt;
    const Box box = sim.objects()[player.id].box;
    const float falling = sim.objects()[player.id].velocity.y;
    const float speed = climbShare * player.behaviour.speed;
    // The middle half of the player holds the ladder, so that it does not hang by an edge.
    const auto strip = [&](float top, float bottom) {
        return Box{box.x + box.width / 4, top, box.width / 2, bottom - top};
    };
    const float ahead = std::max(0.0F, falling + player.behaviour.gravityIn(sim.setup().gravity.y) / stepsPerSecond);
    const std::optional<float> top =
        ladderTopIn(sim, player, strip(box.y, box.bottom() + rungGap + ahead / stepsPerSecond));
    if (!top) return std::nullopt;

    if (buttons.down && !buttons.up) {
        const bool goesOn =
            ladderTopIn(sim, player, strip(box.bottom() + rungGap, box.bottom() + 2 * rungGap)).has_value();
        if (onGround && !(goesOn && dropThroughFloor(sim, player))) return std::nullopt;
        player.state.climbing = true;
        return LadderStep{speed};
    }
    const float toTop = (*top - box.bottom()) * stepsPerSecond;
    if (box.bottom() <= *top + rungGap) {
        const bool lands = (wasClimbing || falling >= -rungGap) && !onGround;
        return lands ? std::optional(LadderStep{wasClimbing ? 0 : std::max(0.0F, toTop), true}) : std::nullopt;
    }
    // A jump that is still faster than climbing is not cut short.
    player.state.climbing = buttons.up ? wasClimbing || falling >= -speed : wasClimbing && !onGround;
    if (!player.state.climbing) return std::nullopt;
    return LadderStep{buttons.up ? std::max(-speed, toTop) : 0};
}

}  // namespace broadscope
