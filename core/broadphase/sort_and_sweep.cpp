#include "core/broadphase/sort_and_sweep.h"

#include <bit>

namespace broadscope {

std::unique_ptr<BroadPhase> makeSortAndSweep(const BroadPhaseSettings& /*settings*/, const Space& /*space*/,
                                             SearchPolicy& /*policy*/)
{
    return std::make_unique<SortAndSweep>();
}

void SortAndSweep::file(const Scene& scene, WorkCounts& counts)
{
    enlist(scene);
    chooseDirection(scene);
    m_longest = 0;
    for (Interval& interval : m_intervals) {
        const Object& object = scene.objects.inSlot(interval.slot);
        interval.span = spanOf(scene.reach(object), m_direction, scene.space);
        m_longest = std::max(m_longest, interval.span.high - interval.span.low);
        interval.curious = scene.isCurious(object);
    }
    sort(counts);
    auto nextCurious = static_cast<std::uint32_t>(m_intervals.size());
    for (std::uint32_t place = nextCurious; place-- > 0;) {
        m_intervals[place].nextCurious = nextCurious;
        if (m_intervals[place].curious) nextCurious = place;
    }
}

void SortAndSweep::propose(PairSearch& search)
{
    const double lap = lapOf(search.scene().space, m_direction);
    for (std::size_t place = 0; place < m_intervals.size(); ++place) {
        sweepFrom(m_intervals[place], place + 1, search);
        if (lap > 0) sweepPastSeam(m_intervals[place], lap, search);
    }
}

void SortAndSweep::gather(const Scene& /*scene*/, const Box& area, std::vector<Slot>& found) const
{
    const Span wanted = spanOf({area, area.position()}, m_direction, {});
    auto interval = std::ranges::lower_bound(m_intervals, wanted.low - m_longest, {},
                                             [](const Interval& each) { return each.span.low; });
    for (; interval != m_intervals.end() && interval->span.low <= wanted.high; ++interval) {
        if (interval->span.touches(wanted)) found.push_back(interval->slot);
    }
}

void SortAndSweep::enlist(const Scene& scene)
{
    const auto belongs = [&](Slot slot) { return scene.takesPart(scene.objects.inSlot(slot)); };
    m_listed.resize(scene.objects.slotCount());
    m_intervals.reserve(std::bit_ceil(m_listed.size()));
    for (const Slot slot : scene.objects.changed()) {
        if (!m_listed[slot] && belongs(slot)) m_intervals.push_back({.slot = slot});
        m_listed[slot] = belongs(slot);
    }
    std::erase_if(m_intervals, [this](const Interval& interval) { return !m_listed[interval.slot]; });
}

/// Chooses the axis on which a sample of the objects overlap less. It must be clearly less, because changing axis needs
/// a full sort.
void SortAndSweep::chooseDirection(const Scene& scene)
{
    constexpr std::size_t samples = 64;
    const std::size_t stride = m_intervals.size() / samples + 1;
    const auto overlapsAlong = [&](Direction direction) {
        std::array<Span, samples> spans;
        std::size_t taken = 0;
        std::size_t found = 0;
        for (std::size_t place = 0; place < m_intervals.size(); place += stride) {
            const Span span =
                spanOf(scene.reach(scene.objects.inSlot(m_intervals[place].slot)), direction, scene.space);
            for (std::size_t other = 0; other < taken; ++other) found += span.touches(spans[other]) ? 1U : 0U;
            spans[taken++] = span;
        }
        return found;
    };
    const Direction other = m_direction == Direction::Across ? Direction::Down : Direction::Across;
    constexpr std::size_t chance = 16;
    if (overlapsAlong(m_direction) > 2 * overlapsAlong(other) + chance) m_direction = other;
}

/// Sorts the intervals. Last frame's order is nearly right, which suits an insertion sort. When it proves not to be, a
/// full sort takes over.
void SortAndSweep::sort(WorkCounts& counts)
{
    const auto precedes = [&counts](const Interval& a, const Interval& b) {
        ++counts.comparisons;
        return std::tie(a.span.low, a.slot) < std::tie(b.span.low, b.slot);
    };
    const Count patience = counts.comparisons + 32 * m_intervals.size();
    for (std::size_t next = 1; next < m_intervals.size(); ++next) {
        const Interval moving = m_intervals[next];
        std::size_t place = next;
        for (; place > 0 && precedes(moving, m_intervals[place - 1]); --place)
            m_intervals[place] = m_intervals[place - 1];
        m_intervals[place] = moving;
        if (counts.comparisons > patience) return std::sort(m_intervals.begin(), m_intervals.end(), precedes);
    }
}

/// Proposes the intervals that begin within this one. A still object need only meet the curious ones.
void SortAndSweep::sweepFrom(const Interval& interval, std::size_t next, PairSearch& search) const
{
    std::size_t place = interval.curious ? next : interval.nextCurious;
    while (place < m_intervals.size() && m_intervals[place].span.low <= interval.span.high) {
        search.considerOnce(interval.slot, m_intervals[place].slot);
        place = interval.curious ? place + 1 : m_intervals[place].nextCurious;
    }
}

/// Proposes the intervals at the front of the list, for one that runs past the seam of a wrapping world.
void SortAndSweep::sweepPastSeam(const Interval& interval, double lap, PairSearch& search) const
{
    for (const Interval& other : m_intervals) {
        if (other.span.low > interval.span.high - lap) return;
        const bool metAlready = other.span.touches(interval.span);
        if (!metAlready) search.considerOnce(interval.slot, other.slot);
    }
}

}  // namespace broadscope
