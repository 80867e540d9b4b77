#include "core/broadphase/packed/compare.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/broadphase/packed/compare_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadscope::packed::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, mostLanes>;

/// Compares one box with others, `mostLanes` at a time, and gathers the matches for a sink.
class Comparer {
public:
    Comparer(const Columns& boxes, Matches& matches, MatchSink& sink) : m_boxes(boxes), m_matches(matches), m_sink(sink)
    {}

    /// Compares the box with those from `first` on, for as long as `more(the next place)` returns true.
    template <typename More>
    HWY_INLINE void compare(const Bounds& asked, std::uint32_t question, std::uint32_t first, More more)
    {
        const auto left = hn::Set(Lanes(), asked.left);
        const auto top = hn::Set(Lanes(), asked.top);
        const auto right = hn::Set(Lanes(), asked.right);
        const auto bottom = hn::Set(Lanes(), asked.bottom);
        do {
            std::uint32_t found = 0;
            for (std::size_t lane = 0; lane < mostLanes; lane += hn::Lanes(Lanes())) {
                const std::size_t place = first + lane;
                const auto across = hn::And(hn::Lt(hn::LoadU(Lanes(), m_boxes.left + place), right),
                                            hn::Lt(left, hn::LoadU(Lanes(), m_boxes.right + place)));
                const auto down = hn::And(hn::Lt(hn::LoadU(Lanes(), m_boxes.top + place), bottom),
                                          hn::Lt(top, hn::LoadU(Lanes(), m_boxes.bottom + place)));
                std::array<std::uint8_t, 8> bits{};
                hn::StoreMaskBits(Lanes(), hn::And(across, down), bits.data());
                found |= std::uint32_t{bits[0]} << lane;
            }
            m_matches[m_waiting] = {question, first, found};
            m_found |= bitIf(found != 0, m_waiting);
            if (HWY_UNLIKELY(++m_waiting == m_matches.size())) finish();
            first += mostLanes;
        } while (more(first));
    }

    HWY_INLINE Count finish()
    {
        m_sink.take(m_matches, std::exchange(m_found, 0));
        m_comparisons += mostLanes * std::exchange(m_waiting, 0);
        return m_comparisons;
    }

private:
    Columns m_boxes;
    Matches& m_matches;
    MatchSink& m_sink;
    std::size_t m_waiting = 0;
    Bits m_found = 0;
    Count m_comparisons = 0;
};

Count within(Columns boxes, std::uint32_t count, float disorder, MatchSink& sink)
{
    Matches matches;
    Comparer comparer(boxes, matches, sink);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Bounds asked{boxes.left[i], boxes.top[i], boxes.right[i], boxes.bottom[i]};
        comparer.compare(asked, i, i + 1,
                         [&](std::uint32_t next) HWY_ATTR { return boxes.left[next - 1] - asked.right < disorder; });
    }
    return comparer.finish();
}

Count alongRuns(Columns boxes, std::span<const Run> runs, const Entry* queriers, MatchSink& sink)
{
    Matches matches;
    Comparer comparer(boxes, matches, sink);
    for (std::uint32_t i = 0; i < runs.size(); ++i)
        comparer.compare(queriers[runs[i].asker].bounds, i, runs[i].begin,
                         [end = runs[i].end](std::uint32_t next) HWY_ATTR { return next < end; });
    return comparer.finish();
}

const char* targetName()
{
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace broadscope::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadscope::packed {

HWY_EXPORT(within);
HWY_EXPORT(alongRuns);
HWY_EXPORT(targetName);

Count compareWithin(const Columns& boxes, std::uint32_t count, float disorder, MatchSink& sink)
{
    return HWY_DYNAMIC_DISPATCH(within)(boxes, count, disorder, sink);
}

Count compareRuns(const Columns& boxes, std::span<const Run> runs, const Entry* queriers, MatchSink& sink)
{
    return HWY_DYNAMIC_DISPATCH(alongRuns)(boxes, runs, queriers, sink);
}

std::string_view vectorTarget()
{
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

}  // namespace broadscope::packed
#endif
