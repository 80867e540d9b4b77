#pragma once

#include "core/broadphase/pair.h"
#include "core/objects/object_store.h"

#include <span>
#include <vector>

namespace broadscope {

/// Turns each frame's pairs into begin, stay and end events. All lists are sorted by slot.
class ContactTracker {
public:
    /// Starts a frame. The caller fills the list that is returned, and then calls `close`.
    std::vector<Pair>& open(std::size_t slots);

    /// Carries over the last frame's pairs in which neither object moved, since neither will look for them. Returns how
    /// many there were.
    std::size_t keepStillPairs(const ObjectStore& objects);

    void close();

    /// Called instead of `close` when a search fails. The last frame's pairs become the current ones again.
    void abandon() { m_pairs.swap(m_previous); }

    [[nodiscard]] std::span<const Pair> pairs() const { return m_pairs; }
    [[nodiscard]] std::span<const Pair> begun() const { return m_begun; }
    [[nodiscard]] std::span<const Pair> stayed() const { return {m_stayed.data(), m_stayedCount}; }

    /// Returns the pairs that ended in this step. They may name objects that no longer exist.
    [[nodiscard]] std::span<const Pair> ended() const { return m_ended; }

private:
    void sortPairs();
    /// Writes the pairs of both lists to `sorted`, in order.
    void sortInto(Pair* sorted, std::span<const Pair> some, std::span<const Pair> more);
    void countInto(Pair* sorted, std::span<const Pair> some, std::span<const Pair> more, ObjectId Pair::*member,
                   unsigned shift);
    void makeRoom(std::size_t pairs);

    std::vector<Pair> m_pairs;
    std::vector<Pair> m_previous;
    std::vector<Pair> m_begun;
    std::vector<Pair> m_stayed;  ///< It never shrinks, since growing would clear it again. Sorting borrows it.
    std::size_t m_stayedCount = 0;
    std::size_t m_keptCount = 0;
    std::vector<Pair> m_ended;
    std::vector<std::size_t> m_bucketEnds;
    std::size_t m_slots = 0;
    std::size_t m_room = 0;
};

}  // namespace broadscope
