#include "core/base/prefetch.h"
#include "core/base/text.h"
#include "core/objects/object_store.h"

#include <atomic>
#include <mutex>
#include <utility>

namespace broadscope {

// The part of `ObjectStore` that goes through all the moving objects on every step. Each pass does the usual case, a
// plain box that just keeps moving, in a tight loop that threads can share. The few others are then done one by one.
//
// Objects are taken 64 at a time. If their slots are a run, their flags are handled in loops of a fixed length, which
// compilers turn into vector instructions.

namespace {

/// Each type's moves are counted in this many places in turn, or every count would wait for the one before it.
constexpr std::size_t countsPerType = 4;

constexpr std::size_t batchesIn(std::size_t items)
{
    return (items + bitsAtOnce - 1) / bitsAtOnce;
}

template <typename T>
std::span<T> batchOf(std::span<T> items, std::size_t batch)
{
    return items.subspan(batch * bitsAtOnce, std::min(bitsAtOnce, items.size() - batch * bitsAtOnce));
}

bool isRun(std::span<const Slot> slots)
{
    if (slots.size() < bitsAtOnce || slots.back() - slots.front() != bitsAtOnce - 1) return false;
    Slot differences = 0;
    for (Slot i = 0; i < bitsAtOnce; ++i) differences |= slots[i] ^ (slots[0] + i);
    return differences == 0;
}

/// Returns true if two points differ in more than their signs. It is quicker than comparing floats.
bool surelyDiffer(Vec2 a, Vec2 b)
{
    return ((std::bit_cast<std::uint64_t>(a) ^ std::bit_cast<std::uint64_t>(b)) & 0x7fffffff'7fffffffU) != 0;
}

}  // namespace

void ObjectStore::rememberPositions()
{
    m_leftAlone.resize(batchesIn(m_changed.size()));
    const std::size_t threads = m_threads.threadsFor(m_changed.size());
    m_threads.run(threads, [&](std::size_t thread) {
        const std::span<Bits> share = shareOf(std::span(m_leftAlone), thread, threads);
        // Backward, so that it starts with what the search has left in the cache, and ends where moving will start.
        const auto first = static_cast<std::size_t>(share.data() - m_leftAlone.data());
        for (std::size_t batch = first + share.size(); batch-- > first;)
            m_leftAlone[batch] = rememberQuickly(batchOf(std::span(m_changed), batch));
    });

    m_movedByType = {};
    bool anyLeaves = false;
    for (std::size_t batch = 0; batch < m_leftAlone.size(); ++batch) {
        forEachBit(m_leftAlone[batch], [&](std::size_t i) {
            if (!rememberPositionOf(m_changed[batch * bitsAtOnce + i])) anyLeaves = true;
        });
    }
    if (anyLeaves) dropUnlisted();
}

/// Takes the slots that are no longer listed out of the `changed` list. A long list is also put in order, or objects
/// that come and go would shuffle it, and every pass over it would wait for memory.
void ObjectStore::dropUnlisted()
{
    const auto isUnlisted = [this](Slot slot) { return !m_briefs[slot].has(Brief::listed); };
    if (m_changed.size() < std::max(objectsThatFillTheCache, m_briefs.size() / 4))
        return static_cast<void>(std::erase_if(m_changed, isUnlisted));
    // The list has at least one slot to lose, so there is always room for the next.
    Slot* next = m_changed.data();
    for (Slot slot = 0; slot < slotCount(); ++slot) {
        *next = slot;
        next += isUnlisted(slot) ? 0 : 1;
    }
    m_changed.resize(static_cast<std::size_t>(next - m_changed.data()));
}

bool ObjectStore::rememberRun(Slot first)
{
    Brief* const briefs = &m_briefs[first];
    Brief::Flags differences = 0;
    for (std::size_t i = 0; i < bitsAtOnce; ++i) differences |= briefs[i].bits ^ (Brief::readyToMove | Brief::moved);
    if ((Brief{differences}.flags() & ~Brief::changedSinceSearch) != 0) return false;
    for (std::size_t i = 0; i < bitsAtOnce; ++i) briefs[i].bits = (briefs[i].bits & 0xffU) | Brief::readyToMove;
    Object* const objects = &m_objects[first];
#pragma GCC unroll 4
    for (std::size_t i = bitsAtOnce; i-- > 0;) {
        objects[i].from = objects[i].box.position();
        objects[i].moved = false;
    }
    return true;
}

Bits ObjectStore::rememberQuickly(std::span<const Slot> slots)
{
    if (isRun(slots) && rememberRun(slots.front())) return 0;
    Object* const objects = m_objects.data();
    Brief* const briefs = m_briefs.data();
    for (const Slot slot : slots) prefetch(&objects[slot].from);
    Bits left = 0;
    for (std::size_t i = slots.size(); i-- > 0;) {
        const Slot slot = slots[i];
        const Brief brief = briefs[slot];
        if ((brief.flags() | Brief::changedSinceSearch) != (Brief::readyToMove | Brief::moved)) [[unlikely]] {
            left |= bitIf(true, i);
            continue;
        }
        briefs[slot].bits = static_cast<std::uint16_t>(Brief::readyToMove | indexOf(brief.type()));
        objects[slot].from = objects[slot].box.position();
        objects[slot].moved = false;
    }
    return left;
}

void ObjectStore::moveTo(std::span<const ObjectId> ids, std::span<const Vec2> corners)
{
    if (ids.size() != corners.size()) {
        throw std::invalid_argument("broadscope: moveTo was given " + counted(ids.size(), "id") + " and " +
                                    counted(corners.size(), "position"));
    }
    // Only in rising order is it plain that no two threads have the same object.
    const bool inOrder = checkMoves(ids, corners);
    const std::size_t threads = inOrder ? m_threads.threadsFor(ids.size()) : 1;
    m_leftAlone.resize(batchesIn(ids.size()));
    std::mutex counting;
    m_threads.run(threads, [&](std::size_t thread) {
        std::array<std::uint32_t, countsPerType * limits::types> counts;
        std::fill_n(counts.begin(), countsPerType * m_typesInUse, 0);
        for (Bits& left : shareOf(std::span(m_leftAlone), thread, threads)) {
            const auto batch = static_cast<std::size_t>(&left - m_leftAlone.data());
            left = moveQuickly(batchOf(ids, batch), batchOf(corners, batch).data(), inOrder, counts.data());
        }
        const std::scoped_lock lock(counting);
        for (std::size_t i = 0; i < countsPerType * m_typesInUse; ++i) m_movedByType[i / countsPerType] += counts[i];
    });

    m_changedSinceSearch = m_changedSinceSearch || !ids.empty();
    for (std::size_t batch = 0; batch < m_leftAlone.size(); ++batch) {
        forEachBit(m_leftAlone[batch],
                   [&](std::size_t i) { moveTo(batchOf(ids, batch)[i], batchOf(corners, batch)[i]); });
    }
}

bool ObjectStore::checkMoves(std::span<const ObjectId> ids, std::span<const Vec2> corners) const
{
    std::atomic<bool> inOrder = true;
    const std::size_t threads = m_threads.threadsFor(ids.size());
    m_threads.run(threads, [&](std::size_t thread) {
        requireAllFinite("the position", shareOf(corners, thread, threads));
        const std::span<const ObjectId> share = shareOf(ids, thread, threads);
        std::int64_t before = share.data() == ids.data() ? -1 : std::int64_t{share.data()[-1].slot};
        bool rising = true;
        for (std::size_t batch = 0; batch < batchesIn(share.size()); ++batch) {
            const std::span<const ObjectId> some = batchOf(share, batch);
            if (areRunOfLiving(some)) {
                rising &= std::exchange(before, some.back().slot) < some.front().slot;
                continue;
            }
            for (const ObjectId id : some) rising &= std::exchange(before, checked(id)) < id.slot;
        }
        if (!rising) inOrder = false;
    });
    return inOrder;
}

bool ObjectStore::areRunOfLiving(std::span<const ObjectId> ids) const
{
    const Slot first = ids.front().slot;
    if (ids.size() < bitsAtOnce || ids.back().slot - first != bitsAtOnce - 1 || first + bitsAtOnce > m_lives.size())
        return false;
    const std::uint32_t* const lives = &m_lives[first];
    const Brief* const briefs = &m_briefs[first];
    std::uint32_t differences = 0;
    Brief common{Brief::exists};
    for (std::size_t i = 0; i < bitsAtOnce; ++i)
        differences |= (ids[i].slot ^ (first + static_cast<Slot>(i))) | (ids[i].life ^ lives[i]);
    for (std::size_t i = 0; i < bitsAtOnce; ++i) common.bits &= briefs[i].bits;
    return differences == 0 && common.has(Brief::exists);
}

bool ObjectStore::moveRun(Slot first, const Vec2* corners, std::uint32_t* movedCounts)
{
    Brief* const briefs = &m_briefs[first];
    const auto usual = static_cast<std::uint16_t>(Brief::readyToMove | indexOf(briefs[0].type()));
    Brief differences;
    for (std::size_t i = 0; i < bitsAtOnce; ++i) differences.bits |= briefs[i].bits ^ usual;
    if (differences.flags() != 0) return false;

    Object* const objects = &m_objects[first];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < bitsAtOnce; ++i) {
        const Vec2 corner = corners[i];
        if (!surelyDiffer(corner, objects[i].from)) [[unlikely]] {
            // The caller does them all again, and takes an object that is ready to move to be at its `from`.
            for (Object& object : std::span(objects, i)) {
                object.box = object.box.movedTo(object.from);
                object.moved = false;
            }
            return false;
        }
        objects[i].box.x = corner.x;
        objects[i].box.y = corner.y;
        objects[i].moved = true;
    }
    for (std::size_t i = 0; i < bitsAtOnce; ++i) briefs[i].bits |= Brief::moved;
    if (differences.bits == 0) {
        movedCounts[countsPerType * indexOf(briefs[0].type())] += bitsAtOnce;
        return true;
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < bitsAtOnce; ++i)
        ++movedCounts[countsPerType * indexOf(briefs[i].type()) + i % countsPerType];
    return true;
}

Bits ObjectStore::moveQuickly(std::span<const ObjectId> ids, const Vec2* corners, bool inOrder,
                              std::uint32_t* movedCounts)
{
    const bool areRun = inOrder && ids.size() == bitsAtOnce && ids.back().slot - ids.front().slot == bitsAtOnce - 1;
    if (areRun && moveRun(ids.front().slot, corners, movedCounts)) return 0;
    Object* const objects = m_objects.data();
    Brief* const briefs = m_briefs.data();
    for (const ObjectId id : ids) prefetch(&objects[id.slot].from);
    Bits left = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Slot slot = ids[i].slot;
        const Brief brief = briefs[slot];
        const Vec2 corner = corners[i];
        Object& object = objects[slot];
        if (brief.flags() != Brief::readyToMove) [[unlikely]] {
            // A game may hand over all of its boxes, and those that stay where they are must cost the search nothing.
            const bool staysPut =
                inOrder && brief.has(Brief::plain) && !brief.has(Brief::moved) && object.box.position() == corner;
            left |= bitIf(!staysPut, i);
            continue;
        }
        object.box.x = corner.x;
        object.box.y = corner.y;
        if (!surelyDiffer(corner, object.from) && corner == object.from) continue;
        object.moved = true;
        briefs[slot].bits = brief.bits | Brief::moved;
        ++movedCounts[countsPerType * indexOf(brief.type()) + i % countsPerType];
    }
    return left;
}

void ObjectStore::noteSearch()
{
    m_changedSinceSearch = false;
    constexpr Brief::Flags sinceSearch = Brief::changedSinceSearch | Brief::disturbedSinceSearch;
    Brief* const briefs = m_briefs.data();
    if (16 * m_changed.size() < m_briefs.size()) {
        for (const Slot slot : m_changed) briefs[slot].set(sinceSearch, false);
        return;
    }
    const std::size_t whole = m_briefs.size() - m_briefs.size() % bitsAtOnce;
    for (Brief* batch = briefs; batch != briefs + whole; batch += bitsAtOnce) {
        for (std::size_t i = 0; i < bitsAtOnce; ++i) batch[i].set(sinceSearch, false);
    }
    for (std::size_t slot = whole; slot < m_briefs.size(); ++slot) briefs[slot].set(sinceSearch, false);
}

}  // namespace broadscope
