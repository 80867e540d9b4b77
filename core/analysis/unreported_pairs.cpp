#include "core/analysis/unreported_pairs.h"

#include "core/analysis/changed_objects.h"
#include "core/analysis/frame_audit.h"
#include "core/level/piles.h"

#include <numeric>

namespace broadscope {
namespace {

constexpr std::size_t fewestAuditedAsAPile = 32;
constexpr std::size_t fewestAuditedAsAStack = 6;

using SlotPair = std::pair<Slot, Slot>;

/// Tells whether a frame has a pair. With many pairs that is quicker than `Frame::timesReported`.
class ReportedPairs {
public:
    explicit ReportedPairs(const Frame& frame) : m_frame(frame)
    {
        if (64 * frame.pairs.size() < frame.objects.size()) return;
        m_starts.resize(frame.objects.size() + 1);
        m_higherSlots.reserve(frame.pairs.size());
        for (const FramePair& pair : frame.pairs) {
            ++m_starts[pair.slotA + 1];
            m_higherSlots.push_back(pair.slotB);
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    }

    [[nodiscard]] bool has(Slot lower, Slot higher) const
    {
        if (m_starts.empty()) return m_frame.timesReported(lower, higher) > 0;
        return std::binary_search(m_higherSlots.begin() + m_starts[lower], m_higherSlots.begin() + m_starts[lower + 1],
                                  higher);
    }

private:
    const Frame& m_frame;
    std::vector<std::uint32_t> m_starts;  ///< By the lower slot.
    std::vector<Slot> m_higherSlots;
};

/// Lists the missed and tunnelled pairs among those that pass the filter and `alsoThese`. It stops once `mostMissed`
/// have been missed.
UnreportedPairs listUnreported(const Frame& frame, const NearPairFilter& filter, std::span<const SlotPair> alsoThese,
                               std::size_t mostMissed)
{
    UnreportedPairs found;
    std::size_t grazes = 0;
    const ReportedPairs reported(frame);
    const auto judge = [&](Slot a, Slot b) {
        if (reported.has(a, b) || exclusionOf(frame, a, b) != Exclusion::None) return true;
        const OverlapResult overlap = overlapOn(frame, a, b);
        const OverlapResult::Certainty isPair = pairCertainty(frame, a, b, overlap);
        if (isPair == OverlapResult::Certainty::Yes) found.missed.push_back({a, b, overlap});
        // Two that were pushed apart were a pair on the frame before, as a walker and the tile that it is leaving are.
        if (isPair == OverlapResult::Certainty::No && overlap.tunnelled() && frame.rules->pathsAreKnown(a, b) &&
            !frame.wasPushed(a, b)) {
            // Grazes are counted apart, so that they crowd out no real tunnelling.
            if ((overlap.deep ? found.tunnelled.size() - grazes : grazes) >= UnreportedPairs::mostListed) return true;
            found.tunnelled.push_back({a, b, overlap});
            if (!overlap.deep) ++grazes;
        }
        found.stoppedEarly = found.missed.size() >= mostMissed;
        return !found.stoppedEarly;
    };
    forEachNearPair(frame, filter, judge);
    for (const auto& [a, b] : alsoThese) {
        if (!found.stoppedEarly) judge(a, b);
    }
    const auto slotsOf = [](const UnreportedPairs::Pair& pair) { return std::pair(pair.a, pair.b); };
    for (std::vector<UnreportedPairs::Pair>* list : {&found.missed, &found.tunnelled}) {
        std::ranges::sort(*list, {}, slotsOf);
        const auto same = [&](const auto& one, const auto& other) { return slotsOf(one) == slotsOf(other); };
        list->erase(std::unique(list->begin(), list->end(), same), list->end());
    }
    return found;
}

/// Returns an even sample of the objects that overlap a box, taken across their types.
std::vector<Slot> sampleOverlapping(const Frame& frame, const Box& box)
{
    std::vector<Slot> all;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (frame.objects[slot].active && overlaps(box, frame.objects[slot].box)) all.push_back(slot);
    }
    std::ranges::stable_sort(all, {}, [&](Slot slot) { return frame.objects[slot].type; });
    constexpr std::size_t sampleSize = 64;
    std::vector<Slot> sample;
    for (std::size_t place = 0; place < all.size(); ++place) {
        const bool firstOfItsType = place == 0 || frame.objects[all[place]].type != frame.objects[all[place - 1]].type;
        if (firstOfItsType || place % (all.size() / sampleSize + 1) == 0) sample.push_back(all[place]);
    }
    return sample;
}

}  // namespace

std::vector<std::vector<Slot>> findUnreportedPiles(const Frame& frame)
{
    std::vector<bool> reported(frame.objects.size());
    for (const FramePair& pair : frame.pairs) reported[pair.slotA] = reported[pair.slotB] = true;
    std::vector<Slot> slots;
    std::vector<Box> boxes;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (!frame.objects[slot].active || reported[slot]) continue;
        slots.push_back(slot);
        boxes.push_back(frame.objects[slot].box);
    }

    std::vector<std::vector<Slot>> piles;
    for (const std::vector<std::size_t>& indices : findPilesAmong(boxes, fewestAuditedAsAPile, fewestAuditedAsAStack)) {
        Box extent = boxes[indices.front()];
        for (const std::size_t index : indices) extent = united(extent, boxes[index]);
        const std::vector<Slot> sample = sampleOverlapping(frame, extent);
        std::vector<Slot> pile;
        for (std::size_t place = 0; place < indices.size(); ++place) {
            const Slot slot = slots[indices[place]];
            const auto isMissed = [&](Slot other) {
                return other != slot && exclusionOf(frame, slot, other) == Exclusion::None &&
                       pairCertainty(frame, slot, other, overlapOn(frame, slot, other)) ==
                           OverlapResult::Certainty::Yes;
            };
            // Its neighbour in the list is most likely in the same stack.
            if (isMissed(slots[indices[place > 0 ? place - 1 : 1]]) || std::ranges::any_of(sample, isMissed))
                pile.push_back(slot);
        }
        if (pile.size() >= fewestAuditedAsAPile) piles.push_back(std::move(pile));
    }
    return piles;
}

namespace {

UnreportedPairs findUnreportedAmong(const Frame& frame, NearPairFilter filter, std::span<const SlotPair> alsoThese)
{
    // Most frames miss few pairs or none, and so cannot have a pile.
    UnreportedPairs found = listUnreported(frame, filter, alsoThese, fewestAuditedAsAPile);
    if (!found.stoppedEarly) return found;

    std::vector<std::vector<Slot>> piles = findUnreportedPiles(frame);
    filter.changed.clear();
    filter.leftOut.resize(frame.objects.size());
    for (const std::vector<Slot>& pile : piles) {
        for (const Slot slot : pile) filter.leftOut[slot] = true;
    }
    found = listUnreported(frame, filter, {}, UnreportedPairs::mostListed);
    found.piles = std::move(piles);
    return found;
}

}  // namespace

UnreportedPairs findUnreportedPairs(const Frame& frame)
{
    return findUnreportedAmong(frame, {}, {});
}

void UnreportedPairTracker::update(FrameAudit& audit)
{
    const Frame* before = audit.recent().at(1);
    const std::size_t runLength = audit.recent().runLength();
    const bool knowsAllOfTheLast = std::exchange(m_runLength, runLength) + 1 == runLength && before != nullptr &&
                                   !m_found.stoppedEarly && m_found.piles.empty();
    const auto& changed = audit.tracked<ChangedObjects>();
    NearPairFilter filter{.shapeBounds = &m_shapeBounds};
    std::vector<SlotPair> stillPairs;
    if (knowsAllOfTheLast && !changed.list().empty()) {
        filter.changed = changed.list();
        const auto addIfStill = [&](Slot a, Slot b) {
            if (b < changed.list().size() && changed.neitherHas(a, b)) stillPairs.emplace_back(a, b);
        };
        forEachPairNotAmong(before->pairs, audit.frame().pairs,
                            [&](const FramePair& pair) { addIfStill(pair.slotA, pair.slotB); });
        for (const UnreportedPairs::Pair& pair : m_found.missed) addIfStill(pair.a, pair.b);
    }
    m_found = findUnreportedAmong(audit.frame(), std::move(filter), stillPairs);
}

}  // namespace broadscope
