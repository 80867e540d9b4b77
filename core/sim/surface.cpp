#include "core/sim/surface.h"

namespace broadscope {

shapes::PlacedShape surfaceOf(SimulationState& sim, ObjectId object, ObjectId visitor, bool moving)
{
    const Object& own = sim.objects()[object];
    const Vec2 lap = sim.setup().space.nearestCopy(own.box, sim.objects()[visitor].box).position() - own.box.position();
    const shapes::Collider* outline = isPlatformPlayer(sim, visitor) ? sim.actors.outlineIn(object.slot) : nullptr;
    const shapes::PlacedShape shape = outline != nullptr
                                          ? shapes::PlacedShape(*outline, {own.box.position()}, {own.from})
                                          : sim.objects().placedShapeIn(object.slot);
    return (moving ? shape : shape.atRest()).shiftedBy(shapes::Point::of(lap));
}

bool hasSurface(SimulationState& sim, ObjectId object, ObjectId visitor)
{
    return sim.objects()[object].hasShape ||
           (sim.actors.hasOutlines() && isPlatformPlayer(sim, visitor) && sim.actors.outlineIn(object.slot) != nullptr);
}

Vec2 velocityAt(const SimulationState& sim, ObjectId object, Vec2 point)
{
    const ObjectStore& objects = sim.objects();
    if (!objects[object].hasShape) return objects[object].velocity;
    const Vec2 arm = sim.setup().space.shortestWay(objects.poseOf(object).at, point);
    return objects[object].velocity +
           Vec2{-arm.y, arm.x} * (objects.spinOf(object) * (std::numbers::pi_v<float> / 180));
}

bool isOneWay(const SimulationState& sim, ObjectId object)
{
    const Actor* actor = sim.actors.actorIn(object.slot);
    return actor != nullptr && (actor->oneWay || sim.setup()[sim.objects()[object].type].role == TypeRole::OneWay);
}

bool isPlatformPlayer(const SimulationState& sim, ObjectId object)
{
    const Actor* actor = sim.actors.actorIn(object.slot);
    return actor != nullptr && actor->behaviour.kind == BehaviourKind::PlatformPlayer;
}

}  // namespace broadscope
