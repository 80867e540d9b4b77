#pragma once

#include "core/base/bits.h"
#include "core/base/large_vector.h"
#include "core/base/prefetch.h"
#include "core/base/thread_pool.h"
#include "core/geometry/validation.h"
#include "core/objects/object.h"
#include "core/shapes/placed_shape.h"

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace broadscope {

/// Owns the objects, keeps the active ones at the front of the visiting order, and notices which ones move.
/// Functions that take an id throw `std::out_of_range` if its object is gone. A value that is NaN or
/// infinite, or a negative size, throws `std::invalid_argument` and changes nothing.
class ObjectStore {
public:
    ObjectId create(const ObjectSpec& spec);
    void destroy(ObjectId id);

    /// Starts a new life in the same slot, with no memory of the old one.
    ObjectId renew(ObjectId id, const ObjectSpec& spec);

    [[nodiscard]] bool contains(ObjectId id) const
    {
        return id.slot < m_lives.size() && m_lives[id.slot] == id.life && m_briefs[id.slot].has(Brief::exists);
    }
    [[nodiscard]] const Object& operator[](ObjectId id) const { return m_objects[checked(id)]; }
    [[nodiscard]] const Object& inSlot(Slot slot) const { return m_objects[slot]; }
    [[nodiscard]] ObjectId idOf(Slot slot) const { return {slot, m_lives[slot]}; }
    /// Starts loading what `idOf` will read.
    void prefetchId(Slot slot) const { prefetch(m_lives.data(), slot); }
    [[nodiscard]] Slot slotCount() const { return static_cast<Slot>(m_objects.size()); }
    [[nodiscard]] std::size_t size() const { return m_objects.size() - m_free.size(); }
    /// Returns the array of slots that the update walks. With active-first, the active ones lead.
    [[nodiscard]] std::span<const Slot> order() const { return m_order; }
    [[nodiscard]] std::size_t activeCount() const { return m_activeCount; }

    void setActive(ObjectId id, bool active);
    void setVelocity(ObjectId id, Vec2 velocity)
    {
        requireFinite("the velocity", velocity);
        m_objects[checked(id)].velocity = velocity;
    }
    void setMotion(ObjectId id, MovedBy movedBy, AtEdge atEdge);
    void resize(ObjectId id, Vec2 size);
    void retype(ObjectId id, TypeId type);

    /// Moves the object's top-left corner there. The way counts as its path in this step.
    void moveTo(ObjectId id, Vec2 corner);
    /// Moves many objects, each as above. It is quickest with the ids in the order of their slots. Every id and corner
    /// is checked before anything moves, and lists of unequal length throw `std::invalid_argument`.
    void moveTo(std::span<const ObjectId> ids, std::span<const Vec2> corners);
    /// Puts the object's top-left corner there, with no path, as a teleport does.
    void jumpTo(ObjectId id, Vec2 corner);
    /// Carries the box and its path together, as wrapping does.
    void carryBy(ObjectId id, Vec2 offset);
    /// Counts the object as moved, because something that its pairs depend on has changed.
    void disturb(ObjectId id);

    /// Gives an object a true shape, and puts it at `pose` with no path. Its box is the shape's bounds from then on, so
    /// `resize` refuses it. The functions above that move its box move the shape with it.
    void setShape(ObjectId id, const shapes::Collider& collider, shapes::Pose pose);
    /// Makes an object a plain box again, the size of its bounds.
    void removeShape(ObjectId id);

    // These throw `std::invalid_argument` for an object that has no shape.
    /// Moves and turns the shape. The way counts as its path in this step, and it turns the short way.
    void moveToPose(ObjectId id, shapes::Pose pose);
    /// Puts the shape there with no path, as a teleport does.
    void jumpToPose(ObjectId id, shapes::Pose pose);
    /// Sets how many degrees a second the engine turns the shape by.
    void setSpin(ObjectId id, float spin);
    [[nodiscard]] shapes::Pose poseOf(ObjectId id) const { return m_shapes[checkedShape(id)].pose; }
    /// Returns where the shape was when this step's path began.
    [[nodiscard]] shapes::Pose poseBeforeOf(ObjectId id) const { return m_shapes[checkedShape(id)].before; }
    [[nodiscard]] float spinOf(ObjectId id) const { return m_shapes[checkedShape(id)].spin; }

    /// Returns false until some object is given a shape.
    [[nodiscard]] bool mayHaveShapes() const { return !m_shapes.empty(); }
    /// Returns an object's shape or its plain box, for the narrow phase. It is valid until the store is changed.
    [[nodiscard]] shapes::PlacedShape placedShapeIn(Slot slot) const;
    /// Starts loading what `placedShapeIn` will read.
    void prefetchShape(Slot slot) const;
    /// Returns a path that covers an object of this store whose shape has turned, at every angle.
    [[nodiscard]] Path turningPathOf(const Object& object) const;

    void setActiveFirst(bool on);

    /// Called by the world, to pass on `SearchPolicy::refitsBounds`.
    void setRefitsBounds(bool on);

    /// Called by the world, to lend the broad phase's threads for moving many objects. The pool may be null.
    void useThreads(std::shared_ptr<ThreadPool> pool) { m_threads = BorrowedThreads(std::move(pool)); }

    /// Returns the slots that a step looks at. With the active-first filter on, these are the active ones alone.
    [[nodiscard]] std::span<const Slot> visited() const
    {
        return {m_order.data(), m_activeFirst ? m_activeCount : m_order.size()};
    }

    /// Starts a step, by remembering where each object is. Whether it has moved is decided later, when it is moved, so
    /// an object that nothing touches costs nothing.
    void rememberPositions();

    /// Called when a search has seen all the changes so far.
    void noteSearch();

    /// Calls `visit(slot)` for each object that has changed since the last search.
    template <typename Visit>
    void forEachChangedSinceSearch(Visit visit) const
    {
        if (!m_changedSinceSearch) return;
        for (const Slot slot : m_changed) {
            if (m_briefs[slot].has(Brief::changedSinceSearch)) visit(slot);
        }
    }

    /// `hasMoved` and `typeIn` repeat two fields of `Object`, from a list that is small enough to stay in the
    /// processor's cache.
    [[nodiscard]] bool hasMoved(Slot slot) const { return m_briefs[slot].has(Brief::moved); }
    [[nodiscard]] TypeId typeIn(Slot slot) const { return m_briefs[slot].type(); }

    /// Returns how many objects of each type have moved in this step, up to the last type in use.
    [[nodiscard]] std::span<const std::uint32_t> movedByType() const { return {m_movedByType.data(), m_typesInUse}; }

    /// Returns the slots that a broad phase must file again: all that have changed since the last search or moved in
    /// this step.
    [[nodiscard]] std::span<const Slot> changed() const { return m_changed; }
    /// Returns a counter that goes up whenever a slot joins the `changed` list.
    [[nodiscard]] std::uint64_t arrivals() const { return m_arrivals; }
    /// Returns a counter that goes up whenever a slot gets another type.
    [[nodiscard]] std::uint64_t typeChanges() const { return m_typeChanges; }
    void markAllChanged();

private:
    /// An object's type and flags in two bytes, so that most of a step's bookkeeping stays in the processor's cache.
    struct Brief {
        using Flags = std::uint16_t;

        static constexpr Flags exists = 1U << 8U;
        static constexpr Flags plain = 1U << 9U;  ///< It is active, and has no shape.
        static constexpr Flags moved = 1U << 10U;
        static constexpr Flags listed = 1U << 11U;     ///< In `m_changed`.
        static constexpr Flags disturbed = 1U << 12U;  ///< In this step.
        static constexpr Flags changedSinceSearch = 1U << 13U;
        static constexpr Flags disturbedSinceSearch = 1U << 14U;

        /// The flags of a box that moved in the last step, and has not been touched in this one.
        static constexpr Flags readyToMove = exists | plain | listed | changedSinceSearch;

        std::uint16_t bits = 0;  ///< The low byte is the type.

        [[nodiscard]] TypeId type() const { return typeAt(bits & 0xffU); }
        [[nodiscard]] Flags flags() const { return bits & 0xff00U; }
        [[nodiscard]] bool has(Flags flag) const { return (bits & flag) != 0; }
        void set(Flags flag, bool on = true) { bits = static_cast<Flags>(on ? bits | flag : bits & ~flag); }
    };

    /// Kept apart from `Object`, so that plain boxes pay nothing for it.
    struct ShapeState {
        std::optional<shapes::Collider> collider;
        shapes::Point axis;  ///< The sine and cosine of the angle, which are slow to work out.
        shapes::Pose pose;
        shapes::Pose before;  ///< Where this step's path began.
        float spin = 0;
    };

    [[nodiscard]] Slot checkedShape(ObjectId id) const;
    void placeShape(Slot slot, shapes::Pose pose, shapes::Pose before);
    [[nodiscard]] shapes::Pose poseWithCornerAt(Slot slot, Vec2 corner) const;
    void forgetPath(Slot slot);
    void noteTravel(ObjectId id);
    void notePlainness(Slot slot);

    /// Throws as `moveTo` would for any of them. Returns true if their slots are in rising order.
    [[nodiscard]] bool checkMoves(std::span<const ObjectId> ids, std::span<const Vec2> corners) const;
    [[nodiscard]] bool areRunOfLiving(std::span<const ObjectId> ids) const;
    /// These two do the usual case for up to 64 objects, and return which of them they have left alone.
    Bits moveQuickly(std::span<const ObjectId> ids, const Vec2* corners, bool inOrder, std::uint32_t* movedCounts);
    Bits rememberQuickly(std::span<const Slot> slots);
    /// These two do the same for 64 slots in a row, and return false unless all are the usual case.
    bool moveRun(Slot first, const Vec2* corners, std::uint32_t* movedCounts);
    bool rememberRun(Slot first);
    /// Returns false if the object leaves the `changed` list.
    bool rememberPositionOf(Slot slot);
    void dropUnlisted();

    [[nodiscard]] Slot checked(ObjectId id) const
    {
        if (!contains(id)) throw std::out_of_range("broadscope: this ObjectId names no living object");
        return id.slot;
    }
    Slot addSlot();
    ObjectId beginLife(Slot slot, const ObjectSpec& spec);
    void markChanged(Slot slot);
    void setType(Slot slot, TypeId type);
    void setMoved(Slot slot, bool moved);
    void swapInto(Slot slot, std::size_t place);

    LargeVector<Object> m_objects;
    LargeVector<ShapeState> m_shapes;
    std::vector<Brief> m_briefs;
    LargeVector<std::uint32_t> m_lives;
    std::vector<std::uint32_t> m_places;  ///< Each slot's in `m_order`.
    std::vector<Slot> m_order;
    std::vector<Slot> m_free;
    std::vector<Slot> m_changed;
    std::vector<Bits> m_leftAlone;  ///< What the quick passes left, for each 64 objects.
    BorrowedThreads m_threads;
    std::array<std::uint32_t, limits::types> m_movedByType{};
    std::size_t m_typesInUse = 0;
    std::uint64_t m_arrivals = 0;
    std::uint64_t m_typeChanges = 0;
    std::size_t m_activeCount = 0;
    bool m_activeFirst = true;
    bool m_refitsBounds = true;
    bool m_changedSinceSearch = false;
};

}  // namespace broadscope
