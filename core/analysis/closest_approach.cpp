#include "core/analysis/closest_approach.h"

#include "core/analysis/expectations.h"
#include "core/analysis/oracle.h"
#include "core/frame/frame.h"

namespace broadscope {

void ApproachFinder::add(const Frame& frame)
{
    std::array<std::vector<Slot>, 2> slots;
    for (std::size_t word = 0; word < slots.size(); ++word) {
        for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
            if (!frame.objects[slot].isPresent() || !answersTo(frame, slot, m_words.at(word))) continue;
            slots.at(word).push_back(slot);
            m_seen.at(word).insert(frame.objects[slot].identity);
        }
    }
    if (m_best && m_best->reason == Approach::Reason::FirstReport) return;
    for (const FramePair& pair : frame.pairsAreCandidates() ? std::span<const FramePair>() : std::span(frame.pairs)) {
        for (const auto& [a, b] : {std::pair(pair.slotA, pair.slotB), std::pair(pair.slotB, pair.slotA)}) {
            if (!std::ranges::binary_search(slots[0], a) || !std::ranges::binary_search(slots[1], b)) continue;
            m_best = {Approach::Reason::FirstReport, frame.number, frame.nameIn(a), frame.nameIn(b)};
            return;
        }
    }
    measure(frame, slots[0], std::move(slots[1]));
}

/// Only boxes that are nearer than the best so far can improve on it, so each object looks at few of the others.
void ApproachFinder::measure(const Frame& frame, const std::vector<Slot>& firsts, std::vector<Slot> seconds)
{
    const auto leftOf = [&](Slot slot) { return double{frame.objects[slot].box.x}; };
    std::ranges::sort(seconds, {}, leftOf);
    double widest = 0;
    for (const Slot slot : seconds) widest = std::max<double>(widest, frame.objects[slot].box.width);
    const Space& space = frame.setup->space;
    const auto reach = [&] { return m_best ? std::max(m_distance, 0.0) : oracle::farApart; };
    const auto reachAcross = [&] { return space.wraps() ? oracle::farApart : reach(); };

    for (const Slot a : firsts) {
        const Box& box = frame.objects[a].box;
        auto next = std::ranges::lower_bound(seconds, box.x - widest - reachAcross(), {}, leftOf);
        for (; next != seconds.end() && leftOf(*next) <= box.right() + reachAcross(); ++next) {
            const Box other = space.nearestCopy(frame.objects[*next].box, box);
            const float gap = std::max(
                {other.x - box.right(), box.x - other.right(), other.y - box.bottom(), box.y - other.bottom()});
            if (*next == a || gap > reach() || exclusionOf(frame, a, *next) == Exclusion::SameBody) continue;
            const double distance = gapOn(frame, a, *next).distance;
            if (m_best && distance >= m_distance) continue;
            m_distance = distance;
            m_best = {Approach::Reason::Nearest, frame.number, frame.nameIn(a), frame.nameIn(*next)};
        }
    }
}

std::optional<ApproachFinder::Approach> ApproachFinder::best(std::span<const Finding> findings) const
{
    std::optional<Approach> result = m_best;
    const Finding* gravest = nullptr;
    const auto rankOfFinding = [](const Finding& finding) {
        return std::tuple(finding.isHarmless(), finding.severity(), finding.frame);
    };
    for (const Finding& finding : findings) {
        // A pair that does collide answers the question better than a note does.
        if (finding.objects.size() != 2 ||
            (finding.isHarmless() && m_best && m_best->reason == Approach::Reason::FirstReport))
            continue;
        if (gravest != nullptr && rankOfFinding(*gravest) <= rankOfFinding(finding)) continue;
        for (const std::size_t first : {0U, 1U}) {
            if (!m_seen[0].contains(finding.objects[first]) || !m_seen[1].contains(finding.objects[1 - first]))
                continue;
            gravest = &finding;
            result = {Approach::Reason::Finding, finding.frame, finding.ids[first], finding.ids[1 - first]};
            break;
        }
    }
    return result;
}

}  // namespace broadscope
