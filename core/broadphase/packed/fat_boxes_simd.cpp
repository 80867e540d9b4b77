#include "core/broadphase/packed/fat_boxes_simd.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/broadphase/packed/fat_boxes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// This must come after Highway's headers.
#include "core/broadphase/packed/bounds_simd.h"

HWY_BEFORE_NAMESPACE();
namespace broadscope::packed::HWY_NAMESPACE {

FatBoxCheck checkEach(std::span<const Entry> fat, const Object* objects, Bounds* bounds)
{
    FatBoxCheck check;
    for (std::size_t i = 0; i < fat.size(); ++i) {
        prefetch(&fat[i], 3 * bitsAtOnce);
        const Tag tag = fat[i].tag;
        const Object& object = objects[tag.slot()];
        const Slot later = fat.data()[i + bitsAtOnce].tag.slot();
        prefetch(objects, later);
        prefetch(bounds, later);
        const bool within = copyIfWithin(object.box, fat[i].bounds, bounds[tag.slot()]);
        if (HWY_UNLIKELY(!within || object.life != tag.id().life || object.type != tag.type() || !object.active))
            check.escaped |= bitIf(true, i);
        check.allMoved &= object.moved;
    }
    return check;
}

Bits testEach(std::span<const CandidateKey> candidates, KeyFormat format, const Bounds* bounds)
{
    // The processor does not fetch ahead by itself while it waits for so many scattered boxes.
    constexpr std::size_t keysInALine = 8;
    for (std::size_t i = 0; i < bitsAtOnce; i += keysInALine) prefetch(candidates.data(), 4 * bitsAtOnce + i);
    const CandidateKey* const keys = candidates.data();
    Bits found = 0;
#pragma GCC unroll 4
    for (std::size_t i = candidates.size(); i > 0; --i) {
        prefetch(bounds, format.higherIn(keys[i - 1 + bitsAtOnce]));
        if (i % 2 == 0) prefetch(bounds, format.lowerIn(keys[i - 1 + bitsAtOnce]));
        const CandidateKey key = keys[i - 1];
        found = 2 * found + bitIf(boundsOverlap(bounds[format.lowerIn(key)], bounds[format.higherIn(key)]), 0);
    }
    return found;
}

}  // namespace broadscope::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadscope::packed {

HWY_EXPORT(checkEach);
HWY_EXPORT(testEach);

FatBoxCheck checkFatBoxes(std::span<const Entry> fat, const Object* objects, Bounds* bounds)
{
    return HWY_DYNAMIC_DISPATCH(checkEach)(fat, objects, bounds);
}

Bits overlapsAmong(std::span<const CandidateKey> candidates, KeyFormat format, const Bounds* bounds)
{
    return HWY_DYNAMIC_DISPATCH(testEach)(candidates, format, bounds);
}

}  // namespace broadscope::packed
#endif
