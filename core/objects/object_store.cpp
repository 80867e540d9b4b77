#include "core/objects/object_store.h"

#include "core/geometry/validation.h"

#include <utility>

namespace broadscope {
namespace {

void requireValidSpec(const ObjectSpec& spec)
{
    requireValid("the box", spec.box);
    requireFinite("the velocity", spec.velocity);
}

}  // namespace

ObjectId ObjectStore::create(const ObjectSpec& spec)
{
    requireValidSpec(spec);
    if (m_free.empty()) return beginLife(addSlot(), spec);
    const Slot slot = m_free.back();
    m_free.pop_back();
    return beginLife(slot, spec);
}

void ObjectStore::destroy(ObjectId id)
{
    setActive(id, false);
    markChanged(id.slot);
    m_objects[id.slot].exists = false;
    m_briefs[id.slot].set(Brief::exists, false);
    if (std::exchange(m_objects[id.slot].hasShape, false)) m_shapes[id.slot] = {};
    m_free.push_back(id.slot);
}

ObjectId ObjectStore::renew(ObjectId id, const ObjectSpec& spec)
{
    requireValidSpec(spec);
    setActive(id, false);
    return beginLife(id.slot, spec);
}

void ObjectStore::setActive(ObjectId id, bool active)
{
    Object& object = m_objects[checked(id)];
    if (object.active == active) return;
    object.active = active;
    notePlainness(id.slot);
    forgetPath(id.slot);
    disturb(id);
    const std::size_t border = active ? m_activeCount++ : --m_activeCount;
    if (m_activeFirst) swapInto(id.slot, border);
}

void ObjectStore::setMotion(ObjectId id, MovedBy movedBy, AtEdge atEdge)
{
    Object& object = m_objects[checked(id)];
    object.movedBy = movedBy;
    object.atEdge = atEdge;
}

void ObjectStore::resize(ObjectId id, Vec2 size)
{
    if ((*this)[id].hasShape) throw std::invalid_argument("broadscope: an object with a shape cannot be resized");
    requireValid("the box", Box::at((*this)[id].box.position(), size));
    disturb(id);
    m_objects[id.slot].box = Box::at(m_objects[id.slot].box.position(), size);
}

void ObjectStore::retype(ObjectId id, TypeId type)
{
    disturb(id);
    setType(id.slot, type);
}

void ObjectStore::moveTo(ObjectId id, Vec2 corner)
{
    requireFinite("the position", corner);
    Object& object = m_objects[checked(id)];
    if (object.hasShape) [[unlikely]]
        return moveToPose(id, poseWithCornerAt(id.slot, corner));
    if (!object.active) return jumpTo(id, corner);
    object.box = object.box.movedTo(corner);
    noteTravel(id);
}

void ObjectStore::moveToPose(ObjectId id, shapes::Pose pose)
{
    if (!m_objects[checkedShape(id)].active) return jumpToPose(id, pose);
    placeShape(id.slot, pose, m_shapes[id.slot].before);
    noteTravel(id);
}

void ObjectStore::jumpTo(ObjectId id, Vec2 corner)
{
    requireFinite("the position", corner);
    if ((*this)[id].hasShape) return jumpToPose(id, poseWithCornerAt(id.slot, corner));
    disturb(id);
    Object& object = m_objects[id.slot];
    object.box = object.box.movedTo(corner);
    object.from = corner;
}

void ObjectStore::carryBy(ObjectId id, Vec2 offset)
{
    requireValid("the box", (*this)[id].box.movedBy(offset));
    disturb(id);
    Object& object = m_objects[id.slot];
    if (object.hasShape) {
        const ShapeState& shape = m_shapes[id.slot];
        return placeShape(id.slot, {shape.pose.at + offset, shape.pose.angle},
                          {shape.before.at + offset, shape.before.angle});
    }
    object.box = object.box.movedBy(offset);
    object.from = object.from + offset;
}

void ObjectStore::disturb(ObjectId id)
{
    markChanged(checked(id));
    m_briefs[id.slot].set(Brief::disturbed | Brief::disturbedSinceSearch);
    setMoved(id.slot, m_objects[id.slot].active);
}

void ObjectStore::setActiveFirst(bool on)
{
    if (on == m_activeFirst) return;
    m_activeFirst = on;
    if (!on) return;
    std::size_t front = 0;
    for (Slot slot = 0; slot < slotCount(); ++slot) {
        if (m_objects[slot].active) swapInto(slot, front++);
    }
}

bool ObjectStore::rememberPositionOf(Slot slot)
{
    const Object& object = m_objects[slot];
    Brief& brief = m_briefs[slot];
    // It may be filed along the path that it now loses.
    const bool staysListed = brief.has(Brief::changedSinceSearch) || object.travelled();
    brief.set(Brief::listed | Brief::changedSinceSearch, staysListed);
    // What was done to it after the last search counts for the coming step.
    brief.set(Brief::disturbed, brief.has(Brief::disturbedSinceSearch));
    forgetPath(slot);
    const bool moved = brief.has(Brief::disturbed) && object.active;
    brief.set(Brief::moved, false);
    setMoved(slot, moved);
    return staysListed;
}

void ObjectStore::markAllChanged()
{
    for (Slot slot = 0; slot < slotCount(); ++slot) markChanged(slot);
}

Slot ObjectStore::addSlot()
{
    const Slot slot = slotCount();
    m_objects.emplace_back().active = false;
    m_briefs.emplace_back();
    m_lives.emplace_back();
    m_places.push_back(slot);
    m_order.push_back(slot);
    // Now, so that destroying and moving never allocate.
    m_free.reserve(m_objects.capacity());
    m_changed.reserve(m_objects.capacity());
    m_leftAlone.reserve(m_objects.capacity() / bitsAtOnce + 1);
    return slot;
}

ObjectId ObjectStore::beginLife(Slot slot, const ObjectSpec& spec)
{
    Object& object = m_objects[slot];
    if (object.hasShape) m_shapes[slot] = {};
    object = {spec, spec.box.position(), std::max(object.life + 1, 1U), true, false};
    object.active = false;
    m_lives[slot] = object.life;
    m_briefs[slot].set(Brief::exists);
    setType(slot, spec.type);
    const ObjectId id = idOf(slot);
    disturb(id);
    setActive(id, spec.active);
    return id;
}

inline void ObjectStore::forgetPath(Slot slot)
{
    Object& object = m_objects[slot];
    object.from = object.box.position();
    if (!object.hasShape) return;
    object.turned = false;
    m_shapes[slot].before = m_shapes[slot].pose;
}

[[gnu::always_inline]] inline void ObjectStore::noteTravel(ObjectId id)
{
    // A search earlier in this step may have seen the object somewhere else.
    const Object& object = m_objects[id.slot];
    const Brief& brief = m_briefs[id.slot];
    if (object.moved && !brief.has(Brief::changedSinceSearch)) disturb(id);
    markChanged(id.slot);
    setMoved(id.slot, object.travelled() || brief.has(Brief::disturbed));
}

void ObjectStore::notePlainness(Slot slot)
{
    m_briefs[slot].set(Brief::plain, m_objects[slot].active && !m_objects[slot].hasShape);
}

inline void ObjectStore::markChanged(Slot slot)
{
    m_changedSinceSearch = true;
    const bool wasListed = m_briefs[slot].has(Brief::listed);
    m_briefs[slot].set(Brief::listed | Brief::changedSinceSearch);
    if (wasListed) return;
    m_changed.push_back(slot);
    ++m_arrivals;
}

void ObjectStore::setType(Slot slot, TypeId type)
{
    if (type != typeIn(slot)) ++m_typeChanges;
    const bool moved = hasMoved(slot);
    setMoved(slot, false);
    m_objects[slot].type = type;
    m_briefs[slot].bits = static_cast<std::uint16_t>(m_briefs[slot].flags() | indexOf(type));
    m_typesInUse = std::max(m_typesInUse, indexOf(type) + 1);
    setMoved(slot, moved);
}

inline void ObjectStore::setMoved(Slot slot, bool moved)
{
    Brief& brief = m_briefs[slot];
    m_movedByType[indexOf(brief.type())] += (moved ? 1U : 0U) - (brief.has(Brief::moved) ? 1U : 0U);
    brief.set(Brief::moved, moved);
    m_objects[slot].moved = moved;
}

void ObjectStore::swapInto(Slot slot, std::size_t place)
{
    const Slot displaced = m_order[place];
    std::swap(m_order[place], m_order[m_places[slot]]);
    std::swap(m_places[slot], m_places[displaced]);
}

}  // namespace broadscope
