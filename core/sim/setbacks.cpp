#include "core/sim/setbacks.h"

namespace broadscope {
namespace {

/// Returns the player's box at the place that it is sent back to.
Box homeOf(const SimulationState& sim, const Actor& player)
{
    const Box& box = sim.objects()[player.id].box;
    return player.returnsTo ? box.movedTo(*player.returnsTo)
                            : box.movedBy(player.start.at - sim.actors.originOf(player));
}

void sendBack(SimulationState& sim, Actor& player, Setback::Cause cause)
{
    constexpr std::size_t mostKept = 200;
    auto setbacks = sim.setbacks ? std::make_shared<Setbacks>(*sim.setbacks) : std::make_shared<Setbacks>();
    if (setbacks->size() == mostKept) setbacks->erase(setbacks->begin());
    setbacks->push_back({sim.frame, sim.objects()[player.id].box.centre(), cause});
    sim.setbacks = std::move(setbacks);
    sim.actors.respawn(player);
    if (player.returnsTo) sim.objects().jumpTo(player.id, *player.returnsTo);
}

bool touchesHazard(const SimulationState& sim, const Actor& player)
{
    return std::ranges::any_of(sim.world.contacts().pairs(), [&](const Pair& pair) {
        if (pair.a != player.id && pair.b != player.id) return false;
        const ObjectId other = pair.a == player.id ? pair.b : pair.a;
        if (!sim.objects().contains(other) || sim.setup()[sim.objects()[other].type].role != TypeRole::Hazard)
            return false;
        // A hazard that covers the start would otherwise hold the player there for ever.
        return !overlaps(sim.objects()[other].box, homeOf(sim, player));
    });
}

bool hasFallenOut(const Setup& setup, const Actor& player, const Box& box)
{
    const Box& world = setup.space.bounds;
    const bool falls = setup.gravity.y > 0 && player.behaviour.kind == BehaviourKind::PlatformPlayer;
    // A player that falls may still come back from above or beside the world.
    if (setup.space.edges == Edges::Open) return falls ? box.y >= world.bottom() : whollyOutside(box, world);
    if (!setup.pits || setup.space.wraps() || !falls || box.bottom() < world.bottom() - 0.01F) return false;
    return std::ranges::none_of(setup.exits, [&](const EdgeExit& exit) { return overlaps(exit.area, box); });
}

}  // namespace

void sendPlayersBack(SimulationState& sim)
{
    const Setup& setup = sim.setup();
    if (sim.actors.players().empty()) return;
    const bool hasHazards = std::ranges::count(setup.types, TypeRole::Hazard, &TypeDef::role) > 0;
    for (const Key key : sim.actors.players()) {
        Actor& player = *sim.actors.find(key);
        const Object& object = sim.objects()[player.id];
        if (!object.active) continue;
        const bool isCaught = setup.pits || setup[object.type].role == TypeRole::Player;
        if (hasHazards && touchesHazard(sim, player)) {
            sendBack(sim, player, Setback::Cause::Hazard);
        } else if (isCaught && hasFallenOut(setup, player, object.box) &&
                   !hasFallenOut(setup, player, homeOf(sim, player))) {
            sendBack(sim, player, Setback::Cause::Fall);
        }
    }
}

}  // namespace broadscope
