#include "core/analysis/oracle.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "core/shapes/laps.h"
#include "core/shapes/narrow_phase.h"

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

Box boxAround(const oracle::Bounds& bounds)
{
    return Box::between(bounds.low.rounded(), bounds.high.rounded()).grownBy(1);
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

/// A number that was made a float, scaled and added up may have lost a bit at each of those.
constexpr double lostBits = 4 * double{std::numeric_limits<float>::epsilon()};

/// Returns the oracle's verdict on one copy of the second shape.
OverlapResult overlapOfShapes(const shapes::PlacedShape& a, const shapes::PlacedShape& b, double error, double smaller)
{
    using Certainty = OverlapResult::Certainty;
    const auto certaintyOf = [&](const oracle::Gap& gap) {
        return gap.distance < -error ? Certainty::Yes : (gap.distance > error ? Certainty::No : Certainty::Borderline);
    };
    const double swing = a.reach() * a.radiansTurned() + b.reach() * b.radiansTurned();
    const oracle::Gap lastGap = oracle::gapAt(1, a, b, error);
    const Certainty atEnd = certaintyOf(lastGap);
    if (swing == 0 && a.travel() == b.travel()) return {atEnd, atEnd, atEnd};

    // Two convex shapes were apart all the way if their last gap is more than the step can have opened it by.
    const double opened = std::max(0.0, dot(lastGap.normal, b.travel() - a.travel())) + swing;
    if (a.pieceCount() == 1 && b.pieceCount() == 1 && lastGap.distance - opened > 2 * error) return {};

    OverlapResult overlap{atEnd, certaintyOf(oracle::gapAt(0, a, b, error))};
    overlap.onTheWay = std::max(overlap.atEnd, overlap.atStart);
    if (overlap.onTheWay == Certainty::No && oracle::comesWithin(a, b, error) == Certainty::No) return overlap;
    // An engine cannot follow a turning shape exactly.
    const double leeway = swing > 0 ? 2 * std::max(shapes::turningTolerance, swing * 1e-5) : 0;
    const bool surelyMet = atEnd == Certainty::Yes || oracle::comesWithin(a, b, -error - leeway) == Certainty::Yes;
    overlap.onTheWay = surelyMet ? Certainty::Yes : Certainty::Borderline;
    constexpr double deepEnough = 4;
    overlap.deep =
        overlap.tunnelled() && oracle::comesWithin(a, b, -std::min(deepEnough, smaller / 2)) == Certainty::Yes;
    return overlap;
}

OverlapResult overlapOfShapesOn(const Frame& frame, Slot a, Slot b)
{
    const oracle::Bounds areaA = pathBoundsOf(frame, a);
    const oracle::Bounds areaB = pathBoundsOf(frame, b);
    const double error = toleranceOn(frame, a, b) + lostBits * std::max(areaA.diagonal(), areaB.diagonal());
    const auto shortSideOf = [&](Slot slot) {
        return std::min(frame.objects[slot].box.width, frame.objects[slot].box.height);
    };
    const double smaller = std::min(shortSideOf(a), shortSideOf(b));
    const shapes::PlacedShape first = frame.placedShapeIn(a);
    const shapes::PlacedShape second = frame.placedShapeIn(b);
    OverlapResult most;
    shapes::forEachLap(boxAround(areaA), boxAround(areaB), frame.setup->space, [&](shapes::Point lap) {
        const OverlapResult overlap = overlapOfShapes(first, second.shiftedBy(lap), error, smaller);
        most = {std::max(most.atEnd, overlap.atEnd), std::max(most.atStart, overlap.atStart),
                std::max(most.onTheWay, overlap.onTheWay), most.deep || overlap.deep};
    });
    return most;
}

}  // namespace

oracle::Bounds pathBoundsOf(const Frame& frame, Slot slot)
{
    // In a simulated frame the box of a true shape is the engine's word, and may be wrong.
    if (frame.trueShapeIn(slot) != nullptr && (frame.holds.search || frame.travelled(slot)))
        return oracle::boundsOfPath(frame.placedShapeIn(slot));
    const Extent x = extentOf(frame.objects[slot], true);
    const Extent y = extentOf(frame.objects[slot], false);
    return {{x.least(), y.least()}, {x.most(), y.most()}};
}

double toleranceOn(const Frame& frame, Slot slot)
{
    const Box& box = frame.objects[slot].box;
    const TrueShape* shape = frame.trueShapeIn(slot);
    const double magnitude = std::max(std::abs(box.x) + box.width, std::abs(box.y) + box.height) +
                             (shape != nullptr ? shape->collider().reach() : 0);
    return frame.rules->margin + roundingError + lostBits * magnitude;
}

double toleranceOn(const Frame& frame, Slot a, Slot b)
{
    return std::max(toleranceOn(frame, a), toleranceOn(frame, b));
}

shapes::PlacedShape shapeBeside(const Frame& frame, Slot slot, const Box& anchor)
{
    const Box& box = frame.objects[slot].box;
    const Vec2 lap =
        frame.setup->space.wraps() ? frame.setup->space.nearestCopy(box, anchor).position() - box.position() : Vec2{};
    return frame.placedShapeIn(slot).shiftedBy(shapes::Point::of(lap));
}

oracle::Gap gapOn(const Frame& frame, Slot a, Slot b)
{
    const shapes::PlacedShape first = frame.placedShapeIn(a);
    const shapes::PlacedShape second = frame.placedShapeIn(b);
    const Space& space = frame.setup->space;
    const Box around = frame.objects[a].box.grownBy(std::max(space.bounds.width, space.bounds.height) / 2);
    oracle::Gap nearest;
    shapes::forEachLap(around, frame.objects[b].box, space, [&](shapes::Point lap) {
        const oracle::Gap gap = oracle::gapAt(1, first, second.shiftedBy(lap), nearest.distance);
        if (gap.distance < nearest.distance) nearest = gap;
    });
    return nearest;
}

double overhangOf(const Frame& frame, Slot slot)
{
    const std::optional<Box> used = frame.engine ? frame.engine->objects[slot].usedBounds : frame.objects[slot].box;
    if (!used) return 0;
    const oracle::Bounds own = oracle::boundsAt(1, frame.placedShapeIn(slot));
    const double overhang =
        std::max({used->x - own.low.x, used->y - own.low.y, own.high.x - used->right(), own.high.y - used->bottom()});
    return overhang > toleranceOn(frame, slot) ? overhang : 0;
}

OverlapResult overlapOf(const FrameObject& a, const FrameObject& b, const Space& space)
{
    return overlapWithin({}, a, b, space);
}

OverlapResult overlapOn(const Frame& frame, Slot a, Slot b)
{
    if (frame.rules->tolerant || frame.trueShapeIn(a) != nullptr || frame.trueShapeIn(b) != nullptr)
        return overlapOfShapesOn(frame, a, b);
    const FrameObject& one = frame.objects[a];
    const FrameObject& other = frame.objects[b];
    const CollisionRules& rules = *frame.rules;
    if (rules.of(a).exact && rules.of(b).exact) {
        const auto sharedEdge = rules.sharedEdges ? OverlapResult::Certainty::Yes : OverlapResult::Certainty::No;
        return overlapWithin({roundingError, sharedEdge}, one, other, frame.setup->space);
    }

    const auto magnitudeOf = [](const Box& box) {
        return std::max(std::abs(box.x) + box.width, std::abs(box.y) + box.height);
    };
    const double error = roundingError + lostBits * std::max(magnitudeOf(one.box), magnitudeOf(other.box));
    return overlapWithin({error, std::nullopt}, one, other, frame.setup->space);
}

OverlapResult::Certainty pairCertainty(const Frame& frame, Slot a, Slot b, const OverlapResult& overlap)
{
    if (exclusionOf(frame, a, b) != Exclusion::None) return OverlapResult::Certainty::No;
    if (!isOwed(frame, a, b)) return std::min(overlap.atEnd, OverlapResult::Certainty::Borderline);
    const FrameObject& one = frame.objects[a];
    const FrameObject& other = frame.objects[b];
    if (!(*frame.setup)[one.type].swept && !(*frame.setup)[other.type].swept) return overlap.atEnd;
    // Without their paths, a swept pair may have met anywhere.
    if (!frame.rules->pathsAreKnown(a, b)) return std::max(overlap.atEnd, OverlapResult::Certainty::Borderline);
    return frame.travelled(a) || frame.travelled(b) ? std::max(overlap.atEnd, overlap.onTheWay) : overlap.atEnd;
}

}  // namespace broadscope
