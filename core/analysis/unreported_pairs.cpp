#include "core/analysis/unreported_pairs.h"

#include "core/analysis/near_pairs.h"
#include "core/frame/frame.h"
#include "core/level/piles.h"

namespace broadscope {
namespace {

constexpr std::size_t fewestAuditedAsAPile = 32;
constexpr std::size_t fewestAuditedAsAStack = 6;

/// Lists the missed and tunnelled pairs, and stops once `mostMissed` have been missed.
UnreportedPairs listUnreported(const Frame& frame, const std::vector<bool>& leftOut, std::size_t mostMissed)
{
    UnreportedPairs found;
    std::size_t grazes = 0;
    forEachNearPair(frame, {leftOut}, [&](Slot a, Slot b) {
        if (exclusionOf(frame, a, b) != Exclusion::None || frame.timesReported(a, b) > 0) return true;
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
    });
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

UnreportedPairs findUnreportedPairs(const Frame& frame)
{
    // Most frames miss few pairs or none, and so cannot have a pile.
    UnreportedPairs found = listUnreported(frame, {}, fewestAuditedAsAPile);
    if (!found.stoppedEarly) return found;

    std::vector<std::vector<Slot>> piles = findUnreportedPiles(frame);
    std::vector<bool> inAPile(frame.objects.size());
    for (const std::vector<Slot>& pile : piles) {
        for (const Slot slot : pile) inAPile[slot] = true;
    }
    found = listUnreported(frame, inAPile, UnreportedPairs::mostListed);
    found.piles = std::move(piles);
    return found;
}

}  // namespace broadscope
