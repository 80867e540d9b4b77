#include "core/contacts/contact_tracker.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace broadscope {

std::vector<Pair>& ContactTracker::open(std::size_t slots)
{
    m_previous.swap(m_pairs);
    m_pairs.clear();
    m_slots = slots;
    makeRoom(std::min(slots, limits::slotsReservedAhead));
    return m_pairs;
}

std::size_t ContactTracker::keepStillPairs(const ObjectStore& objects)
{
    const auto isStill = [&](ObjectId id) { return objects.contains(id) && objects[id].active; };
    const std::size_t before = m_pairs.size();
    for (const Pair& pair : m_previous) {
        if (objects.hasMoved(pair.a.slot) || objects.hasMoved(pair.b.slot)) continue;
        if (!pair.inPassing && isStill(pair.a) && isStill(pair.b)) m_pairs.push_back(pair);
    }
    return m_pairs.size() - before;
}

void ContactTracker::close()
{
    makeRoom(m_pairs.size());
    sortPairs();
    m_begun.clear();
    m_ended.clear();
    // It has just served for sorting, and so is as long as it can need to be.
    auto stayed = m_stayed.begin();
    auto before = m_previous.begin();
    for (const Pair& pair : m_pairs) {
        for (; before != m_previous.end() && *before != pair && *before < pair; ++before) m_ended.push_back(*before);
        if (before != m_previous.end() && *before == pair) {
            *stayed++ = pair;
            ++before;
        } else {
            m_begun.push_back(pair);
        }
    }
    m_stayed.erase(stayed, m_stayed.end());
    m_ended.insert(m_ended.end(), before, m_previous.end());
}

/// Sorts the pairs by slot. A counting sort on the lower slot leaves only a few pairs at a time to be compared.
void ContactTracker::sortPairs()
{
    const auto shift = static_cast<unsigned>(std::bit_width(m_slots / (2 * m_pairs.size() + 1)));
    m_bucketEnds.assign((m_slots >> shift) + 1, 0);
    for (const Pair& pair : m_pairs) ++m_bucketEnds[pair.a.slot >> shift];
    std::size_t count = 0;
    for (std::size_t& end : m_bucketEnds) count += std::exchange(end, count);
    m_stayed.resize(m_pairs.size());
    for (const Pair& pair : m_pairs) m_stayed[m_bucketEnds[pair.a.slot >> shift]++] = pair;
    m_pairs.swap(m_stayed);

    const auto slotsOf = [](const Pair& pair) { return std::uint64_t{pair.a.slot} << 32U | pair.b.slot; };
    for (std::size_t next = 1; next < m_pairs.size(); ++next) {
        if (slotsOf(m_pairs[next - 1]) <= slotsOf(m_pairs[next])) continue;
        const std::size_t bucket = m_pairs[next].a.slot >> shift;
        const std::size_t end = m_bucketEnds[bucket];
        std::ranges::sort(m_pairs.data() + (bucket > 0 ? m_bucketEnds[bucket - 1] : 0), m_pairs.data() + end, {},
                          slotsOf);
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
