#include "core/base/prefetch.h"
#include "core/base/text.h"
#include "core/objects/object_store.h"

#include <utility>

namespace broadscope {

// The part of `ObjectStore` that keeps objects' true shapes.

namespace {

void requireFiniteNumber(const char* what, float value)
{
    if (std::isfinite(value)) return;
    throw std::invalid_argument(std::string("broadscope: ") + what + " is " + toText(value) + "; it must be finite");
}

void requireValidPose(shapes::Pose pose)
{
    requireFinite("the position", pose.at);
    requireFiniteNumber("the angle", pose.angle);
}

}  // namespace

void ObjectStore::setShape(ObjectId id, const shapes::Collider& collider, shapes::Pose pose)
{
    const Slot slot = checked(id);
    requireValidPose(pose);
    requireValid("the box round the shape", collider.boundsAt(pose.transform()));
    m_shapes.resize(slotCount());
    m_shapes[slot] = {collider, pose.transform().axis, pose, pose, m_shapes[slot].spin};
    m_objects[slot].hasShape = true;
    notePlainness(slot);
    m_objects[slot].box = collider.boundsAt(pose.transform());
    jumpToPose(id, pose);
}

void ObjectStore::removeShape(ObjectId id)
{
    if (!(*this)[id].hasShape) return;
    jumpToPose(id, poseOf(id));
    m_objects[id.slot].hasShape = false;
    notePlainness(id.slot);
    m_shapes[id.slot] = {};
}

void ObjectStore::jumpToPose(ObjectId id, shapes::Pose pose)
{
    placeShape(checkedShape(id), pose, pose);
    disturb(id);
}

void ObjectStore::setSpin(ObjectId id, float spin)
{
    requireFiniteNumber("the spin", spin);
    m_shapes[checkedShape(id)].spin = spin;
}

void ObjectStore::setRefitsBounds(bool on)
{
    if (std::exchange(m_refitsBounds, on) == on) return;
    for (Slot slot = 0; slot < m_shapes.size(); ++slot) {
        if (m_objects[slot].hasShape) jumpToPose(idOf(slot), m_shapes[slot].pose);
    }
}

shapes::PlacedShape ObjectStore::placedShapeIn(Slot slot) const
{
    if (slot >= m_shapes.size() || !m_shapes[slot].collider) return shapes::PlacedShape(m_objects[slot].path());
    const ShapeState& shape = m_shapes[slot];
    return {*shape.collider, {shapes::Point::of(shape.pose.at), shape.axis}, shape.pose, shape.before};
}

void ObjectStore::prefetchShape(Slot slot) const
{
    prefetch(&m_objects[slot].life);
    prefetch(m_shapes.data(), slot);
    prefetch(m_shapes.data(), slot + 1);
}

Path ObjectStore::turningPathOf(const Object& object) const
{
    const ShapeState& shape = m_shapes.at(static_cast<std::size_t>(&object - m_objects.data()));
    return shapes::turningPath(shape.collider.value(), object.box, shape.pose, shape.before);
}

Slot ObjectStore::checkedShape(ObjectId id) const
{
    if (!(*this)[id].hasShape) throw std::invalid_argument("broadscope: this object has no shape");
    return id.slot;
}

void ObjectStore::placeShape(Slot slot, shapes::Pose pose, shapes::Pose before)
{
    requireValidPose(pose);
    ShapeState& shape = m_shapes[slot];
    const shapes::Point axis = pose.angle == shape.pose.angle ? shape.axis : shapes::Transform::axisAt(pose.angle);
    const Box bounds = m_refitsBounds ? shape.collider.value().boundsAt({shapes::Point::of(pose.at), axis})
                                      : m_objects[slot].box.movedBy(pose.at - shape.pose.at);
    requireValid("the box round the shape", bounds);
    shape.axis = axis;
    shape.pose = pose;
    shape.before = before;
    Object& object = m_objects[slot];
    object.box = bounds;
    object.from = bounds.position() - (pose.at - before.at);
    // A move too small to show in the corner's rounded position can still change a pair.
    object.turned = pose.angle != before.angle || (pose.at != before.at && object.from == bounds.position());
}

shapes::Pose ObjectStore::poseWithCornerAt(Slot slot, Vec2 corner) const
{
    const shapes::Pose pose = m_shapes[slot].pose;
    return {pose.at + (corner - m_objects[slot].box.position()), pose.angle};
}

}  // namespace broadscope
