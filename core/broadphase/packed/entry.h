#pragma once

#include "core/base/prefetch.h"
#include "core/broadphase/scene.h"
#include "core/geometry/span.h"

#include <utility>
#include <vector>

namespace broadscope::packed {

/// A box as its four sides. As with `Box`, a shared edge is no overlap.
struct Bounds {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    static Bounds of(const Box& box) { return {box.x, box.y, box.right(), box.bottom()}; }

    [[nodiscard]] bool overlaps(const Bounds& other) const
    {
        return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
    }

    [[nodiscard]] bool contains(const Bounds& other) const
    {
        return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
    }
};

/// All that is needed to turn two overlapping entries into a pair, without going back to the object store.
/// Moving entries is most of a search's cost, so it is packed into eight bytes.
class Tag {
public:
    static constexpr Slot mostSlots = 1U << 22U;

    Tag() = default;
    Tag(ObjectId id, TypeId type, bool curious)
        : m_bits(std::uint64_t{id.slot} << slotShift | std::uint64_t{indexOf(type)} << typeShift |
                 (curious ? curiousBit : 0) | exactBit | id.life)
    {}

    [[nodiscard]] Slot slot() const { return static_cast<Slot>(m_bits >> slotShift); }
    [[nodiscard]] ObjectId id() const { return {slot(), static_cast<std::uint32_t>(m_bits)}; }
    [[nodiscard]] TypeId type() const { return typeAt(m_bits >> typeShift & 0xffU); }

    /// Marks the bounds as not being the object's own box: they cover its path, or are a piece cut off by a seam.
    void setInexact() { m_bits &= ~exactBit; }

    static bool bothExact(Tag a, Tag b) { return (a.m_bits & b.m_bits & exactBit) != 0; }
    static bool eitherCurious(Tag a, Tag b) { return ((a.m_bits | b.m_bits) & curiousBit) != 0; }

    /// Swaps the tags if needed, so that `a` has the lower slot. Comparing them as integers needs no branch.
    static void putInOrder(Tag& a, Tag& b)
    {
        const std::uint64_t lower = std::min(a.m_bits, b.m_bits);
        b.m_bits ^= a.m_bits ^ lower;
        a.m_bits = lower;
    }

private:
    static constexpr std::uint64_t exactBit = std::uint64_t{1} << 32U;
    static constexpr std::uint64_t curiousBit = std::uint64_t{1} << 33U;
    static constexpr unsigned typeShift = 34;
    static constexpr unsigned slotShift = 42;

    std::uint64_t m_bits = 0;
};

struct Entry {
    Bounds bounds;
    Tag tag;
};

/// Grows a list to at least `count` items, and returns its data. The list never shrinks, so most frames allocate
/// nothing.
template <typename T, typename Allocator>
T* roomFor(std::vector<T, Allocator>& items, std::size_t count)
{
    // Small levels then never allocate in play, and large ones only for a new record.
    constexpr std::size_t slack = 2048;
    if (count > items.size()) {
        items.reserve(count + count / 16 + slack);
        items.resize(items.capacity());
    }
    return items.data();
}

/// Makes the entries of an object: one, or up to four where seams cut it.
class EntryMaker {
public:
    static constexpr std::size_t mostPerObject = 4;

    explicit EntryMaker(const Scene& scene)
        : m_scene(scene), m_wraps(scene.space.wraps()), m_allExact(!m_wraps && scene.pathMatters.empty()),
          m_allMove(!scene.filters.moving)
    {}

    [[nodiscard]] bool allAreExact() const { return m_allExact; }

    [[nodiscard]] bool isExact(const Object& object) const
    {
        return m_allExact || !((m_scene.pathMatters.contains(object.type) && object.travelled()) ||
                               (m_wraps && meetsSeam(Bounds::of(object.box))));
    }

    /// Writes the entries of an object that can be in a pair. Returns the place after the last one.
    Entry* make(Slot slot, const Object& object, Entry* out) const
    {
        *out = {Bounds::of(object.box), {{slot, object.life}, object.type, m_allMove || object.moved}};
        return isExact(object) ? out + 1 : cover(object, out);
    }

private:
    [[nodiscard]] bool meetsSeam(const Bounds& bounds) const
    {
        const Box& world = m_scene.space.bounds;
        return !(bounds.left > world.x && bounds.top > world.y && bounds.right < world.right() &&
                 bounds.bottom < world.bottom());
    }

    Entry* cover(const Object& object, Entry* out) const;

    const Scene& m_scene;
    bool m_wraps;
    bool m_allExact;
    bool m_allMove;
};

}  // namespace broadscope::packed
