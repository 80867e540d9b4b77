#include "core/objects/object_store.h"

#include <stdexcept>

namespace broadscope {

ObjectId ObjectStore::create(const ObjectSpec& spec)
{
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
    m_free.push_back(id.slot);
}

ObjectId ObjectStore::renew(ObjectId id, const ObjectSpec& spec)
{
    setActive(id, false);
    return beginLife(id.slot, spec);
}

bool ObjectStore::contains(ObjectId id) const
{
    return id.slot < m_objects.size() && m_objects[id.slot].exists && m_objects[id.slot].life == id.life;
}

void ObjectStore::setActive(ObjectId id, bool active)
{
    Object& object = m_objects[checked(id)];
    if (object.active == active) return;
    object.active = active;
    object.from = object.box.position();
    object.moved = false;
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
    disturb(id);
    m_objects[id.slot].box = Box::at(m_objects[id.slot].box.position(), size);
}

void ObjectStore::retype(ObjectId id, TypeId type)
{
    disturb(id);
    m_objects[id.slot].type = type;
}

void ObjectStore::moveTo(ObjectId id, Vec2 corner)
{
    Object& object = m_objects[checked(id)];
    if (object.active) {
        object.box = object.box.movedTo(corner);
    } else {
        jumpTo(id, corner);
    }
}

void ObjectStore::jumpTo(ObjectId id, Vec2 corner)
{
    disturb(id);
    Object& object = m_objects[id.slot];
    object.box = object.box.movedTo(corner);
    object.from = corner;
}

void ObjectStore::carryBy(ObjectId id, Vec2 offset)
{
    disturb(id);
    Object& object = m_objects[id.slot];
    object.box = object.box.movedBy(offset);
    object.from = object.from + offset;
}

void ObjectStore::disturb(ObjectId id)
{
    markChanged(checked(id));
    m_books[id.slot].disturbed = true;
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

void ObjectStore::rememberPositions()
{
    for (const Slot slot : visited()) {
        Object& object = m_objects[slot];
        // It may be filed along the path that it now loses.
        if (object.travelled()) markChanged(slot);
        object.from = object.box.position();
        object.moved = false;
    }
}

void ObjectStore::detectMovement()
{
    for (const Slot slot : visited()) {
        Object& object = m_objects[slot];
        if (!object.active) continue;
        object.moved = object.moved || object.travelled() || m_books[slot].disturbed;
        if (object.moved) markChanged(slot);
    }
}

void ObjectStore::markAllChanged()
{
    for (Slot slot = 0; slot < slotCount(); ++slot) markChanged(slot);
}

void ObjectStore::forgetChanges()
{
    for (const Slot slot : m_changed) m_books[slot] = {.place = m_books[slot].place};
    m_changed.clear();
}

Slot ObjectStore::checked(ObjectId id) const
{
    if (!contains(id)) throw std::out_of_range("broadscope: this ObjectId names no living object");
    return id.slot;
}

Slot ObjectStore::addSlot()
{
    const Slot slot = slotCount();
    m_objects.emplace_back().active = false;
    m_books.push_back({.place = slot});
    m_order.push_back(slot);
    // Now, so that destroying and moving never allocate.
    m_free.reserve(m_objects.capacity());
    m_changed.reserve(m_objects.capacity());
    return slot;
}

ObjectId ObjectStore::beginLife(Slot slot, const ObjectSpec& spec)
{
    Object& object = m_objects[slot];
    object = {spec, spec.box.position(), std::max(object.life + 1, 1U), true, false};
    object.active = false;
    const ObjectId id = idOf(slot);
    disturb(id);
    setActive(id, spec.active);
    return id;
}

void ObjectStore::markChanged(Slot slot)
{
    if (m_books[slot].changed) return;
    m_books[slot].changed = true;
    m_changed.push_back(slot);
}

void ObjectStore::swapInto(Slot slot, std::size_t place)
{
    const Slot displaced = m_order[place];
    std::swap(m_order[place], m_order[m_books[slot].place]);
    std::swap(m_books[slot].place, m_books[displaced].place);
}

}  // namespace broadscope
