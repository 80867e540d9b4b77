#pragma once

#include "core/objects/object.h"

#include <span>
#include <vector>

namespace broadscope {

/// Owns the objects, keeps the active ones at the front of the visiting order, and notices which ones move.
/// Functions that take an id throw `std::out_of_range` if its object is gone.
class ObjectStore {
public:
    ObjectId create(const ObjectSpec& spec);
    void destroy(ObjectId id);

    /// Starts a new life in the same slot, with no memory of the old one.
    ObjectId renew(ObjectId id, const ObjectSpec& spec);

    [[nodiscard]] bool contains(ObjectId id) const;
    [[nodiscard]] const Object& operator[](ObjectId id) const { return m_objects[checked(id)]; }
    [[nodiscard]] const Object& inSlot(Slot slot) const { return m_objects[slot]; }
    [[nodiscard]] ObjectId idOf(Slot slot) const { return {slot, m_objects[slot].life}; }
    [[nodiscard]] Slot slotCount() const { return static_cast<Slot>(m_objects.size()); }
    [[nodiscard]] std::size_t size() const { return m_objects.size() - m_free.size(); }
    [[nodiscard]] std::size_t activeCount() const { return m_activeCount; }

    void setActive(ObjectId id, bool active);
    void setVelocity(ObjectId id, Vec2 velocity) { m_objects[checked(id)].velocity = velocity; }
    void setMotion(ObjectId id, MovedBy movedBy, AtEdge atEdge);
    void resize(ObjectId id, Vec2 size);
    void retype(ObjectId id, TypeId type);

    /// Travels there during this step.
    void moveTo(ObjectId id, Vec2 corner);
    /// Appears there, with no path.
    void jumpTo(ObjectId id, Vec2 corner);
    /// Carries the box and its path together, as wrapping does.
    void carryBy(ObjectId id, Vec2 offset);
    /// Counts the object as moved, because something that its pairs depend on has changed.
    void disturb(ObjectId id);

    void setActiveFirst(bool on);

    /// The slots that a step looks at: with active-first on, the active ones alone.
    [[nodiscard]] std::span<const Slot> visited() const
    {
        return {m_order.data(), m_activeFirst ? m_activeCount : m_order.size()};
    }

    /// The first and last parts of the three-part update. Objects are moved in between.
    void rememberPositions();
    void detectMovement();

    /// The slots that a broad phase must file again, since `forgetChanges`.
    [[nodiscard]] std::span<const Slot> changed() const { return m_changed; }
    void markAllChanged();
    void forgetChanges();

private:
    struct Bookkeeping {
        std::uint32_t place = 0;  ///< In `m_order`.
        bool changed = false;
        bool disturbed = false;
    };

    [[nodiscard]] Slot checked(ObjectId id) const;
    Slot addSlot();
    ObjectId beginLife(Slot slot, const ObjectSpec& spec);
    void markChanged(Slot slot);
    void swapInto(Slot slot, std::size_t place);

    std::vector<Object> m_objects;
    std::vector<Bookkeeping> m_books;
    std::vector<Slot> m_order;
    std::vector<Slot> m_free;
    std::vector<Slot> m_changed;
    std::size_t m_activeCount = 0;
    bool m_activeFirst = true;
};

}  // namespace broadscope
