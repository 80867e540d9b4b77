#include "core/contacts/contact_tracker.h"

#include "core/base/prefetch.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace broadscope {
namespace {

std::uint64_t slotsIn(const Pair& pair)
{
    return std::uint64_t{pair.a.slot} << 32U | pair.b.slot;
}

}  // namespace

std::vector<Pair>& ContactTracker::open(std::size_t slots)
{
    m_previous.swap(m_pairs);
    m_pairs.clear();
    m_slots = slots;
    m_keptCount = 0;
    makeRoom(std::min(slots, limits::slotsReservedAhead));
    return m_pairs;
}

std::size_t ContactTracker::keepStillPairs(const ObjectStore& objects)
{
    const auto isStill = [&](ObjectId id) { return objects.contains(id) && objects[id].active; };
    const std::size_t before = m_pairs.size();
    for (const Pair& pair : m_previous) {
        // Added up, because a branch on each would often be guessed wrong.
        if (bitIf(objects.hasMoved(pair.a.slot), 0) + bitIf(objects.hasMoved(pair.b.slot), 0) > 0) continue;
        if (!pair.inPassing && isStill(pair.a) && isStill(pair.b)) m_pairs.push_back(pair);
    }
    m_keptCount = m_pairs.size();
    return m_pairs.size() - before;
}

[[gnu::flatten]] void ContactTracker::close()
{
    makeRoom(m_pairs.size());
    if (m_stayed.size() < m_pairs.size()) m_stayed.resize(m_pairs.size());
    sortPairs();
    m_begun.clear();
    m_ended.clear();
    Pair* stayed = m_stayed.data();
    const Pair* now = m_pairs.data();
    const Pair* before = m_previous.data();
    const Pair* const nowEnd = now + m_pairs.size();
    const Pair* const beforeEnd = before + m_previous.size();
    while (now != nowEnd && before != beforeEnd) {
        if (*now == *before) [[likely]] {
            *stayed++ = *now++;
            ++before;
            prefetch(stayed, 2 * bitsAtOnce);
            prefetch(now, 2 * bitsAtOnce);
            prefetch(before, 2 * bitsAtOnce);
        } else if (*before < *now) {
            m_ended.push_back(*before++);
        } else {
            m_begun.push_back(*now++);
        }
    }
    m_stayedCount = static_cast<std::size_t>(stayed - m_stayed.data());
    m_begun.insert(m_begun.end(), now, nowEnd);
    m_ended.insert(m_ended.end(), before, beforeEnd);
}

/// Sorts the pairs by slot. The kept ones are in order already, and so may be most of what the strategy found. Only the
/// pairs outside the longer of those two runs are sorted, and are then merged into it.
void ContactTracker::sortPairs()
{
    const std::span<Pair> pairs(m_pairs);
    const std::size_t kept = std::min(m_keptCount, pairs.size());
    const auto foundEnd =
        static_cast<std::size_t>(std::ranges::is_sorted_until(pairs.subspan(kept), {}, slotsIn) - pairs.begin());
    const std::size_t first = kept >= foundEnd - kept ? 0 : kept;
    const std::size_t end = kept >= foundEnd - kept ? kept : foundEnd;
    if (end - first == pairs.size()) return;

    const std::span<Pair> others(m_stayed.data(), pairs.size() - (end - first));
    sortInto(others.data(), pairs.first(first), pairs.subspan(end));
    if (first > 0) std::ranges::copy(pairs.subspan(first, end - first), pairs.begin());
    // From the back, so that the run's pairs are moved before they would be overwritten.
    Pair* const runBegin = pairs.data();
    Pair* run = runBegin + (end - first);
    Pair* place = runBegin + pairs.size();
    for (std::size_t left = others.size(); left > 0; --left) {
        const std::uint64_t slots = slotsIn(others[left - 1]);
        while (run != runBegin && slotsIn(run[-1]) > slots) *--place = *--run;
        *--place = others[left - 1];
    }
}

/// Puts the pairs of both lists into `sorted`, in the order of the slot of `member`, less its lowest `shift` bits.
/// Those that are equal in that keep their order.
void ContactTracker::countInto(Pair* sorted, std::span<const Pair> some, std::span<const Pair> more,
                               ObjectId Pair::*member, unsigned shift)
{
    m_bucketEnds.assign((m_slots >> shift) + 1, 0);
    for (const std::span<const Pair> list : {some, more}) {
        for (const Pair& pair : list) ++m_bucketEnds[(pair.*member).slot >> shift];
    }
    std::exclusive_scan(m_bucketEnds.begin(), m_bucketEnds.end(), m_bucketEnds.begin(), std::size_t{0});
    for (const std::span<const Pair> list : {some, more}) {
        for (const Pair& pair : list) sorted[m_bucketEnds[(pair.*member).slot >> shift]++] = pair;
    }
}

/// A counting sort on the lower slot leaves only a few pairs at a time to be compared. Where each slot has several
/// pairs, one on the higher slot goes first, and leaves none.
void ContactTracker::sortInto(Pair* sorted, std::span<const Pair> some, std::span<const Pair> more)
{
    const std::size_t total = some.size() + more.size();
    if (total > m_slots) {
        // This list has not been filled for this frame yet.
        m_ended.resize(total);
        countInto(m_ended.data(), some, more, &Pair::b, 0);
        return countInto(sorted, m_ended, {}, &Pair::a, 0);
    }
    const auto shift = static_cast<unsigned>(std::bit_width(m_slots / (2 * total + 1)));
    countInto(sorted, some, more, &Pair::a, shift);
    for (std::size_t next = 1; next < total; ++next) {
        if (slotsIn(sorted[next - 1]) <= slotsIn(sorted[next])) continue;
        const std::size_t bucket = sorted[next].a.slot >> shift;
        const std::size_t end = m_bucketEnds[bucket];
        std::ranges::sort(sorted + (bucket > 0 ? m_bucketEnds[bucket - 1] : 0), sorted + end, {}, slotsIn);
        next = end - 1;
    }
}

/// Grows all the lists together, and well ahead of need, so that only a new peak in the number of pairs allocates.
void ContactTracker::makeRoom(std::size_t pairs)
{
    if (pairs <= m_room) return;
    m_room = 2 * pairs;
    for (auto* list : {&m_pairs, &m_previous, &m_begun, &m_stayed, &m_ended}) list->reserve(m_room);
    m_bucketEnds.reserve(m_room + 1);
}

}  // namespace broadscope
