#include "core/objects/motion.h"

#include "core/base/time.h"

namespace broadscope {
namespace {

struct AxisMotion {
    float from = 0;
    float to = 0;
    float velocity = 0;
};

/// Keeps a motion within the bounds on one axis. The box ends the step at the edge instead of rebounding from it, so
/// that its path stays a straight line. A box that began outside is only turned round.
AxisMotion keepWithin(AxisMotion motion, float least, float most, AtEdge atEdge)
{
    const float rebound = atEdge == AtEdge::Bounce ? std::abs(motion.velocity) : 0.0F;
    if (motion.to < least && motion.to < motion.from) return {motion.from, std::min(motion.from, least), rebound};
    if (motion.to > most && motion.to > motion.from) return {motion.from, std::max(motion.from, most), -rebound};
    return motion;
}

void bounce(ObjectStore& objects, ObjectId id, const Box& bounds)
{
    const Object& object = objects[id];
    const Box& box = object.box;
    const bool wellInside = box.x > bounds.x && box.y > bounds.y && box.x < bounds.right() - box.width &&
                            box.y < bounds.bottom() - box.height;
    if (wellInside || object.atEdge == AtEdge::Leave) return;
    const AxisMotion x = keepWithin({object.from.x, object.box.x, object.velocity.x}, bounds.x,
                                    bounds.right() - object.box.width, object.atEdge);
    const AxisMotion y = keepWithin({object.from.y, object.box.y, object.velocity.y}, bounds.y,
                                    bounds.bottom() - object.box.height, object.atEdge);
    objects.moveTo(id, {x.to, y.to});
    objects.setVelocity(id, {x.velocity, y.velocity});
}

void wrap(ObjectStore& objects, ObjectId id, const Box& bounds)
{
    const Vec2 centre = objects[id].box.centre() - bounds.position();
    const Vec2 laps{std::floor(centre.x / bounds.width), std::floor(centre.y / bounds.height)};
    if (laps != Vec2{}) objects.carryBy(id, {-laps.x * bounds.width, -laps.y * bounds.height});
}

/// Moves the origin itself, since going by the corner of a turning shape's bounds would add rounding error each step.
void moveShape(ObjectStore& objects, ObjectId id)
{
    const Vec2 velocity = objects[id].velocity;
    const float spin = objects.spinOf(id);
    if (velocity == Vec2{} && spin == 0) return;
    const shapes::Pose pose = objects.poseOf(id);
    // A large angle would lose precision.
    const float angle = pose.angle + spin / stepsPerSecond;
    objects.moveToPose(id,
                       {pose.at + velocity / stepsPerSecond, std::abs(angle) < 360 ? angle : std::fmod(angle, 360.0F)});
}

}  // namespace

void moveByVelocity(ObjectStore& objects)
{
    for (const Slot slot : objects.visited()) {
        const Object& object = objects.inSlot(slot);
        if (!object.active || object.movedBy != MovedBy::Engine) continue;
        if (object.hasShape) moveShape(objects, objects.idOf(slot));
        if (object.hasShape || object.velocity == Vec2{}) continue;
        // A true division, so that multiples of 60 move by whole pixels.
        objects.moveTo(objects.idOf(slot), object.box.position() + object.velocity / stepsPerSecond);
    }
}

void applyEdges(ObjectStore& objects, const Space& space)
{
    if (space.edges == Edges::Open) return;
    // All that travelled are in this list already, so moving them again does not change it.
    for (const Slot slot : objects.changed()) {
        const Object& object = objects.inSlot(slot);
        if (!object.active || !object.travelled()) continue;
        if (space.wraps()) {
            wrap(objects, objects.idOf(slot), space.bounds);
        } else {
            bounce(objects, objects.idOf(slot), space.bounds);
        }
    }
}

}  // namespace broadscope
