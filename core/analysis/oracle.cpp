#include "core/analysis/oracle.h"

#include "core/frame/frame.h"

#include <limits>

namespace broadscope {
namespace {

/// One axis of two boxes. At time t, from 0 to 1, the first's centre is `start + t * speed` past the second's, and they
/// overlap while that is less than `reach` either way, give or take whole periods.
struct Closing {
    double start = 0;
    double speed = 0;
    double reach = 0;
    double period = 0;

    [[nodiscard]] double distance(double offset) const
    {
        return std::abs(period > 0 ? std::remainder(offset, period) : offset);
    }
    [[nodiscard]] bool overlapsAt(double time, double margin) const
    {
        return distance(start + speed * time) < reach - margin;
    }

    /// Calls `visit(from, to)` for each stretch of overlap between two times, until it returns true.
    template <typename Visit>
    bool anyOverlap(double from, double to, double margin, Visit visit) const
    {
        const double half = reach - margin;
        if (half <= 0) return false;
        if (speed == 0 || (period > 0 && 2 * half > period)) return overlapsAt(from, margin) && visit(from, to);
        const double low = std::min(start + speed * from, start + speed * to);
        const double high = std::max(start + speed * from, start + speed * to);
        const long long first = period > 0 ? std::llround(std::ceil((low - half) / period)) : 0;
        const long long last = period > 0 ? std::llround(std::floor((high + half) / period)) : 0;
        for (long long lap = first; lap <= last; ++lap) {
            const double middle = (static_cast<double>(lap) * period - start) / speed;
            const double enter = std::max(from, middle - half / std::abs(speed));
            const double leave = std::min(to, middle + half / std::abs(speed));
            if (enter < leave && visit(enter, leave)) return true;
        }
        return false;
    }
};

struct Extent {
    double low = 0;
    double high = 0;
    double travel = 0;

    [[nodiscard]] double least() const { return std::min(low, low - travel); }
    [[nodiscard]] double most() const { return std::max(high, high - travel); }
};

Extent extentOf(const FrameObject& object, bool across)
{
    const Box& box = object.box;
    return across ? Extent{box.x, box.right(), static_cast<double>(box.x) - object.from.x}
                  : Extent{box.y, box.bottom(), static_cast<double>(box.y) - object.from.y};
}

double periodOf(const Space& space, bool across)
{
    if (!space.wraps()) return 0;
    return across ? space.bounds.width : space.bounds.height;
}

Closing closingOf(const FrameObject& first, const FrameObject& second, const Space& space, bool across)
{
    const Extent a = extentOf(first, across);
    const Extent b = extentOf(second, across);
    const double speed = a.travel - b.travel;
    return {(a.low + a.high - b.low - b.high) / 2 - speed, speed, (a.high - a.low + b.high - b.low) / 2,
            periodOf(space, across)};
}

constexpr double roundingError = 1e-6;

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
    const double period = periodOf(frame.setup->space, across);
    std::vector<SweepEntry> entries;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!object.active || !frame.matrix.interactsWithAny(object.type)) continue;
        if (slot < leftOut.size() && leftOut[slot]) continue;
        const Extent along = extentOf(object, across);
        const Extent cross = extentOf(object, !across);
        const double shift = period > 0 ? std::floor(along.least() / period) * period : 0;
        const SweepEntry entry{along.least() - shift,
                               along.most() - shift + roundingError,
                               (cross.least() + cross.most()) / 2,
                               (cross.most() - cross.least()) / 2 + roundingError,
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

struct Tolerance {
    double error = roundingError;
    /// What a shared edge counts as, if the numbers are sure enough to tell one.
    std::optional<OverlapResult::Certainty> sharedEdge = OverlapResult::Certainty::No;
};

OverlapResult overlapWithin(const Tolerance& tolerance, const FrameObject& a, const FrameObject& b, const Space& space)
{
    const Closing x = closingOf(a, b, space, true);
    const Closing y = closingOf(a, b, space, false);
    const auto certaintyOf = [&](const auto& holdsWithMargin) {
        if (holdsWithMargin(tolerance.error)) return OverlapResult::Certainty::Yes;
        return holdsWithMargin(-tolerance.error) ? OverlapResult::Certainty::Borderline : OverlapResult::Certainty::No;
    };
    const auto at = [&](double time) {
        const OverlapResult::Certainty certainty =
            certaintyOf([&](double margin) { return x.overlapsAt(time, margin) && y.overlapsAt(time, margin); });
        // Doubles hold these sums of floats exactly, so a shared edge is certainly no overlap.
        const bool sharedEdge =
            x.distance(x.start + x.speed * time) == x.reach || y.distance(y.start + y.speed * time) == y.reach;
        return certainty == OverlapResult::Certainty::Borderline && sharedEdge && !space.wraps() &&
                       std::min(x.reach, y.reach) > 1e-3
                   ? tolerance.sharedEdge.value_or(certainty)
                   : certainty;
    };
    const auto ever = [&](double margin) {
        return x.anyOverlap(0, 1, margin, [&](double from, double to) {
            return y.anyOverlap(from, to, margin, [](double, double) { return true; });
        });
    };
    OverlapResult overlap{at(1), at(0), certaintyOf(ever)};
    constexpr double deepEnough = 4;
    overlap.deep =
        overlap.onTheWay == OverlapResult::Certainty::Yes && ever(std::min({x.reach / 2, y.reach / 2, deepEnough}));
    return overlap;
}

}  // namespace

OverlapResult overlapOf(const FrameObject& a, const FrameObject& b, const Space& space)
{
    return overlapWithin({}, a, b, space);
}

OverlapResult overlapOn(const Frame& frame, Slot a, Slot b)
{
    const FrameObject& one = frame.objects[a];
    const FrameObject& other = frame.objects[b];
    const CollisionRules& rules = *frame.rules;
    if (rules.of(a).exact && rules.of(b).exact) {
        const auto sharedEdge = rules.sharedEdges ? OverlapResult::Certainty::Yes : OverlapResult::Certainty::No;
        return overlapWithin({roundingError, sharedEdge}, one, other, frame.setup->space);
    }

    // A game's numbers were made floats, scaled and added up, and each of those may have lost a bit.
    const auto magnitudeOf = [](const Box& box) {
        return std::max(std::abs(box.x) + box.width, std::abs(box.y) + box.height);
    };
    constexpr double lostBits = 4 * double{std::numeric_limits<float>::epsilon()};
    const double error = roundingError + lostBits * std::max(magnitudeOf(one.box), magnitudeOf(other.box));
    return overlapWithin({error, std::nullopt}, one, other, frame.setup->space);
}

Exclusion exclusionOf(const Frame& frame, Slot a, Slot b)
{
    const CollisionRules& rules = *frame.rules;
    if (!frame.objects[a].active || !frame.objects[b].active) return Exclusion::Inactive;
    if (!frame.matrix.interacts({frame.objects[a].type, frame.objects[b].type})) return Exclusion::Matrix;
    if (!rules.masksAllow(rules.of(a).filter, rules.of(b).filter)) return Exclusion::Masks;
    return rules.ignoring(a, b) != nullptr ? Exclusion::Ignored : Exclusion::None;
}

OverlapResult::Certainty pairCertainty(const Frame& frame, Slot a, Slot b, const OverlapResult& overlap)
{
    if (exclusionOf(frame, a, b) != Exclusion::None) return OverlapResult::Certainty::No;
    const FrameObject& one = frame.objects[a];
    const FrameObject& other = frame.objects[b];
    if (!(*frame.setup)[one.type].swept && !(*frame.setup)[other.type].swept) return overlap.atEnd;
    // Without their paths, a swept pair may have met anywhere.
    if (!frame.rules->pathsAreKnown(a, b)) return std::max(overlap.atEnd, OverlapResult::Certainty::Borderline);
    const bool travelled = one.from != one.box.position() || other.from != other.box.position();
    return travelled ? std::max(overlap.atEnd, overlap.onTheWay) : overlap.atEnd;
}

void forEachPossiblePair(const Frame& frame, const std::vector<bool>& leftOut,
                         const std::function<bool(Slot, Slot)>& visit)
{
    const bool across = sweepsAcross(frame);
    const double crossPeriod = periodOf(frame.setup->space, !across);
    const std::vector<SweepEntry> entries = sweepEntries(frame, leftOut, across);
    for (auto a = entries.begin(); a != entries.end(); ++a) {
        for (auto b = a + 1; b != entries.end() && b->low <= a->high; ++b) {
            double apart = a->crossMiddle - b->crossMiddle;
            if (crossPeriod > 0) apart -= std::nearbyint(apart / crossPeriod) * crossPeriod;
            if (std::abs(apart) > a->crossHalf + b->crossHalf || a->slot == b->slot ||
                !frame.matrix.interacts({a->type, b->type}))
                continue;
            if (!visit(std::min(a->slot, b->slot), std::max(a->slot, b->slot))) return;
        }
    }
}

}  // namespace broadscope
