#include "core/analysis/pair_summary.h"

#include "core/base/text.h"

namespace broadscope {
namespace {

std::vector<Explanation::Rung> bareLadder()
{
    return {{"active", {}, "Both active"},  {"matrix", {}, "Types interact"},
            {"moved", {}, "One has moved"}, {"nodes", {}, "Near enough to be asked"},
            {"pcl", {}, "A candidate"},     {"overlap", {}, "Overlap test"},
            {"event", {}, "Event"}};
}

}  // namespace

PairSummary::PairSummary(const Frame& frame, Slot a, Slot b)
    : overlap(overlapOn(frame, a, b)), m_frame(frame), m_a(a), m_b(b)
{}

Explanation PairSummary::opening() const
{
    Explanation result{.ladder = bareLadder()};
    const std::size_t times = m_frame.timesReported(m_a, m_b);
    result.reported = times > 0;
    const bool borderline = overlap.atEnd == OverlapResult::Certainty::Borderline;
    result.overlapping = overlap.atEnd == OverlapResult::Certainty::Yes || (borderline && result.reported);
    const OverlapResult::Certainty isPair = pairCertaintyOn(m_frame, m_a, m_b, overlap);
    result.wrong =
        times > 1 || (result.reported ? isPair == OverlapResult::Certainty::No && !m_frame.pairsAreCandidates()
                                      : isPair == OverlapResult::Certainty::Yes);

    std::string distance = gap() > 0 ? "are " + pixelsText(gap()) + " px apart" : "only share an edge";
    if (result.overlapping && (!m_frame.game || std::min(depth().x, depth().y) > 0))
        distance = "overlap by " + pixelsText(depth().x) + " × " + pixelsText(depth().y) + " px";
    const bool passed = !result.overlapping && overlap.onTheWay == OverlapResult::Certainty::Yes;
    const std::string outcome = times > 1 ? "was reported " + std::to_string(times) + " times."
                                          : (result.reported ? "was reported." : "was not reported.");
    result.summary = m_frame.nameIn(m_a) + " and " + m_frame.nameIn(m_b) + ' ' + distance +
                     (passed ? " but met during the step" : "") + ", and the pair " + outcome;
    return result;
}

float PairSummary::gap() const
{
    return length({std::min(0.0F, depth().x), std::min(0.0F, depth().y)});
}

Vec2 PairSummary::depth() const
{
    const Box& box = m_frame.objects[m_a].box;
    const Box near = m_frame.setup->space.nearestCopy(m_frame.objects[m_b].box, box);
    return {std::min(box.right(), near.right()) - std::max(box.x, near.x),
            std::min(box.bottom(), near.bottom()) - std::max(box.y, near.y)};
}

Explanation absenceOf(const Frame& frame, Identity absent, std::string cause)
{
    Explanation result{.ladder = bareLadder(), .cause = std::move(cause)};
    result.summary = frame.nameOf(absent) + " is not in frame " + std::to_string(frame.number) + '.';
    result.ladder.front() = {"active", Explanation::Rung::Verdict::Stopped, "Not both there"};
    return result;
}

std::string pixelsText(float pixels)
{
    return pixels < 0.1F ? toText(pixels) : roughly(pixels);
}

}  // namespace broadscope
