#include "core/contacts/contact_tracker.h"

#include <algorithm>
#include <iterator>

namespace broadscope {

std::vector<Pair>& ContactTracker::open(std::size_t slots)
{
    m_previous.swap(m_pairs);
    m_pairs.clear();
    makeRoom(slots);
    return m_pairs;
}

std::size_t ContactTracker::keepStillPairs(const ObjectStore& objects)
{
    const auto isStill = [&](ObjectId id) { return objects.contains(id) && objects[id].active && !objects[id].moved; };
    const std::size_t before = m_pairs.size();
    for (const Pair& pair : m_previous) {
        if (!pair.inPassing && isStill(pair.a) && isStill(pair.b)) m_pairs.push_back(pair);
    }
    return m_pairs.size() - before;
}

void ContactTracker::close()
{
    makeRoom(m_pairs.size());
    std::ranges::sort(m_pairs);
    m_begun.clear();
    m_stayed.clear();
    m_ended.clear();
    std::ranges::set_difference(m_pairs, m_previous, std::back_inserter(m_begun));
    std::ranges::set_intersection(m_pairs, m_previous, std::back_inserter(m_stayed));
    std::ranges::set_difference(m_previous, m_pairs, std::back_inserter(m_ended));
}

/// All the lists grow together, and well ahead of need, so that only a new record of pairs allocates.
void ContactTracker::makeRoom(std::size_t pairs)
{
    if (pairs <= m_room) return;
    m_room = 2 * pairs;
    for (auto* list : {&m_pairs, &m_previous, &m_begun, &m_stayed, &m_ended}) list->reserve(m_room);
}

}  // namespace broadscope
