// Compares a box's four sides in one vector instruction. Highway includes this once for each instruction set, so it has
// Highway's kind of include guard.
#if defined(BROADSCOPE_BOUNDS_SIMD) == defined(HWY_TARGET_TOGGLE)
#ifdef BROADSCOPE_BOUNDS_SIMD
#undef BROADSCOPE_BOUNDS_SIMD
#else
#define BROADSCOPE_BOUNDS_SIMD
#endif

#include "core/broadphase/packed/entry.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadscope::packed::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE bool copyIfWithin(const Box& box, const Bounds& fat, Bounds& copy)
{
    copy = Bounds::of(box);
    return fat.contains(copy);
}

HWY_INLINE bool boundsOverlap(const Bounds& a, const Bounds& b)
{
    return a.overlaps(b);
}

#else

namespace hn = hwy::HWY_NAMESPACE;

/// The lower half is the left and the top, and the upper half is the right and the bottom.
using Sides = hn::FixedTag<float, 4>;

HWY_INLINE bool copyIfWithin(const Box& box, const Bounds& fat, Bounds& copy)
{
    const Sides sides;
    const auto given = hn::LoadU(sides, &box.x);
    const auto own = hn::ConcatUpperLower(sides, hn::Add(hn::ConcatLowerLower(sides, given, given), given), given);
    hn::StoreU(own, sides, &copy.left);
    const auto outer = hn::LoadU(sides, &fat.left);
    return hn::AllTrue(sides, hn::Le(hn::ConcatUpperLower(sides, own, outer), hn::ConcatUpperLower(sides, outer, own)));
}

HWY_INLINE bool boundsOverlap(const Bounds& a, const Bounds& b)
{
    const Sides sides;
    const auto one = hn::LoadU(sides, &a.left);
    const auto other = hn::LoadU(sides, &b.left);
    return hn::AllTrue(sides, hn::Lt(hn::ConcatLowerLower(sides, other, one), hn::ConcatUpperUpper(sides, one, other)));
}

#endif

}  // namespace broadscope::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
