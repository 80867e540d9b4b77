#include "core/broadphase/grid/pcl_tester.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/broadphase/grid/pcl_tester_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// This must come after Highway's headers.
#include "core/broadphase/packed/bounds_simd.h"

HWY_BEFORE_NAMESPACE();
namespace broadscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

Bits testEachBlock(std::span<const PclTester::Block> blocks, Slot querier, const packed::Bounds& box, Count& tests)
{
    const hn::CappedTag<float, PclTester::Block::size> floats;
    const hn::RebindToSigned<decltype(floats)> ranks;
    const auto left = hn::Set(floats, box.left);
    const auto top = hn::Set(floats, box.top);
    const auto right = hn::Set(floats, box.right);
    const auto bottom = hn::Set(floats, box.bottom);
    const auto slot = hn::Set(ranks, static_cast<PclTester::Rank>(querier));
    Bits found = 0;
    std::size_t tested = 0;
    std::size_t place = 0;
    for (const PclTester::Block& block : blocks) {
        for (std::size_t lane = 0; lane < PclTester::Block::size;
             lane += hn::Lanes(floats), place += hn::Lanes(floats)) {
            const auto toTest = hn::RebindMask(floats, hn::Lt(slot, hn::LoadU(ranks, &block.ranks[lane])));
            const auto across = hn::And(hn::Lt(hn::LoadU(floats, &block.left[lane]), right),
                                        hn::Lt(left, hn::LoadU(floats, &block.right[lane])));
            const auto down = hn::And(hn::Lt(hn::LoadU(floats, &block.top[lane]), bottom),
                                      hn::Lt(top, hn::LoadU(floats, &block.bottom[lane])));
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(floats, hn::And(toTest, hn::And(across, down)), bits.data());
            found |= (Bits{bits[0]} | Bits{bits[1]} << 8U) << place;
            tested += hn::CountTrue(floats, toTest);
        }
    }
    tests += tested;
    return found;
}

Bits testEachMember(std::span<const Slot> members, Slot querier, const packed::Bounds* bounds, const Scene& scene,
                    Count& tests)
{
    const TypeSet& partners = scene.partners[indexOf(scene.objects.typeIn(querier))];
    const packed::Bounds own = bounds[querier];
    const Bits stillOnesWait = bitIf(scene.filters.moving, 0);
    Bits toTest = 0;
    Bits found = 0;
    for (std::size_t i = members.size(); i > 0; --i) {
        const Slot other = members[i - 1];
        const Bits isOursToTest =
            bitIf(other > querier, 0) | (stillOnesWait & bitIf(!scene.objects.hasMoved(other), 0));
        toTest = 2 * toTest + (isOursToTest & bitIf(partners.contains(scene.objects.typeIn(other)), 0));
        found = 2 * found + bitIf(packed::HWY_NAMESPACE::boundsOverlap(own, bounds[other]), 0);
    }
    tests += static_cast<Count>(std::popcount(toTest));
    return found & toTest;
}

}  // namespace broadscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadscope {

HWY_EXPORT(testEachBlock);
HWY_EXPORT(testEachMember);

Bits testMembers(std::span<const Slot> members, Slot querier, const packed::Bounds* bounds, const Scene& scene,
                 Count& tests)
{
    return HWY_DYNAMIC_DISPATCH(testEachMember)(members, querier, bounds, scene, tests);
}

Bits testBlocks(std::span<const PclTester::Block> blocks, Slot querier, const packed::Bounds& box, Count& tests)
{
    return HWY_DYNAMIC_DISPATCH(testEachBlock)(blocks, querier, box, tests);
}

}  // namespace broadscope
#endif
