#include "core/analysis/near_pairs.h"

#include "core/analysis/oracle.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

double lapAlong(const Space& space, bool across)
{
    if (!space.wraps()) return 0;
    return across ? space.bounds.width : space.bounds.height;
}

struct SweepEntry {
    double low = 0;
    double high = 0;
    double crossMiddle = 0;
    double crossHalf = 0;
    Slot slot = 0;
    TypeId type{};
};

/// Returns true if the objects are more spread out along x than along y.
bool sweepsAcross(const Frame& frame)
{
    Vec2 spread;
    const Vec2 middle = frame.setup->space.bounds.centre();
    const Vec2 most = frame.setup->space.bounds.size();
    for (const FrameObject& object : frame.objects) {
        if (object.active)
            spread = spread + Vec2{std::min(most.x, std::abs(object.box.x - middle.x)),
                                   std::min(most.y, std::abs(object.box.y - middle.y))};
    }
    return spread.x >= spread.y;
}

std::vector<SweepEntry> sweepEntries(const Frame& frame, const std::vector<bool>& leftOut, bool across)
{
    const double period = lapAlong(frame.setup->space, across);
    std::vector<SweepEntry> entries;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!object.active || !frame.matrix.interactsWithAny(object.type)) continue;
        if (slot < leftOut.size() && leftOut[slot]) continue;
        oracle::Bounds bounds = pathBoundsOf(frame, slot).grownBy(toleranceOn(frame, slot) / 2);
        if (!across) bounds = {{bounds.low.y, bounds.low.x}, {bounds.high.y, bounds.high.x}};
        const double shift = period > 0 ? std::floor(bounds.low.x / period) * period : 0;
        const SweepEntry entry{bounds.low.x - shift,
                               bounds.high.x - shift,
                               (bounds.low.y + bounds.high.y) / 2,
                               (bounds.high.y - bounds.low.y) / 2,
                               slot,
                               object.type};
        entries.push_back(entry);
        // What sticks out past the seam is entered again, a lap earlier.
        if (period == 0 || entry.high < period) continue;
        entries.push_back(entry);
        entries.back().low -= period;
        entries.back().high -= period;
    }
    std::ranges::sort(entries, {}, &SweepEntry::low);
    return entries;
}

}  // namespace

void forEachNearPair(const Frame& frame, const NearPairFilter& filter, const std::function<bool(Slot, Slot)>& visit)
{
    const bool across = sweepsAcross(frame);
    const double crossPeriod = lapAlong(frame.setup->space, !across);
    const std::vector<SweepEntry> all = sweepEntries(frame, filter.leftOut, across);
    const auto hasChanged = [&](const SweepEntry& entry) {
        return filter.changed.empty() || filter.changed[entry.slot];
    };
    std::vector<SweepEntry> changed;
    if (!filter.changed.empty()) std::ranges::copy_if(all, std::back_inserter(changed), hasChanged);

    std::size_t changedSoFar = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const SweepEntry& a = all[index];
        if (hasChanged(a)) ++changedSoFar;
        for (const SweepEntry& b : hasChanged(a) ? std::span(all).subspan(index + 1)
                                                 : std::span<const SweepEntry>(changed).subspan(changedSoFar)) {
            if (b.low > a.high) break;
            double apart = a.crossMiddle - b.crossMiddle;
            if (crossPeriod > 0) apart -= std::nearbyint(apart / crossPeriod) * crossPeriod;
            if (std::abs(apart) > a.crossHalf + b.crossHalf || a.slot == b.slot ||
                !frame.matrix.interacts({a.type, b.type}))
                continue;
            if (!visit(std::min(a.slot, b.slot), std::max(a.slot, b.slot))) return;
        }
    }
}

}  // namespace broadscope
