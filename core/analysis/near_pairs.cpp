#include "core/analysis/near_pairs.h"

#include "core/analysis/band_sweep.h"
#include "core/analysis/oracle.h"
#include "core/base/prefetch.h"
#include "core/frame/frame.h"

#include <limits>

namespace broadscope {
namespace {

/// Returns the item for some bounds, which are widened by more than rounding them to floats can take away.
bands::Item itemWithin(const oracle::Bounds& bounds, bands::Item item)
{
    const auto outward = [](double place, double sign) {
        constexpr double furthest = std::numeric_limits<float>::max() / 4;
        return static_cast<float>(std::max(-furthest, std::min(furthest, place + sign * std::abs(place) * 0x1p-23)));
    };
    return {outward(bounds.low.x, -1),
            outward(bounds.low.y, -1),
            outward(bounds.high.x, 1),
            outward(bounds.high.y, 1),
            item.slot,
            item.type,
            item.marks};
}

/// Returns the same as `itemWithin` for a plain box's path and tolerance, or a little more. It is several times
/// quicker.
bands::Item itemAround(const FrameObject& object, float margin, bands::Item item)
{
    const Vec2 low{std::min(object.box.x, object.from.x), std::min(object.box.y, object.from.y)};
    const Vec2 high =
        Vec2{std::max(object.box.x, object.from.x), std::max(object.box.y, object.from.y)} + object.box.size();
    const float furthest =
        std::max(std::max(-low.x, -low.y), std::max(high.x, high.y)) + object.box.width + object.box.height;
    const float slack = margin * 0.501F + 1e-6F + furthest * 0x1p-20F;
    return {low.x - slack, low.y - slack, high.x + slack, high.y + slack, item.slot, item.type, item.marks};
}

/// Calls `add(item)` for the bounds. In a wrapping world, what sticks out past a seam comes up again, a lap earlier.
template <typename Add>
void forEachItemOf(const oracle::Bounds& bounds, bands::Item item, const Space& space, Add add)
{
    if (!space.wraps()) return add(itemWithin(bounds, item));
    const shapes::Point lap{space.bounds.width, space.bounds.height};
    const shapes::Point toFirstLap{-std::floor(bounds.low.x / lap.x) * lap.x,
                                   -std::floor(bounds.low.y / lap.y) * lap.y};
    const shapes::Point high = bounds.high + toFirstLap;
    for (const bool across : {false, true}) {
        for (const bool down : {false, true}) {
            if ((across && high.x < lap.x) || (down && high.y < lap.y)) continue;
            const shapes::Point shift = toFirstLap - shapes::Point{across ? lap.x : 0, down ? lap.y : 0};
            bands::Item copy = itemWithin({bounds.low + shift, bounds.high + shift}, item);
            if (across) copy.marks |= bands::ShiftedAcross;
            if (down) copy.marks |= bands::ShiftedDown;
            add(copy);
        }
    }
}

/// Calls `add(item)` for the objects that have changed, or else for those that have not.
template <typename Add>
[[gnu::flatten]] void forEachItem(const Frame& frame, const NearPairFilter& filter, bool changed, Add add)
{
    const Space space = frame.setup->space;
    const std::uint8_t marks = changed ? 0 : bands::Unchanged;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (!filter.changed.empty() && filter.changed[slot] != changed) continue;
        const FrameObject& object = frame.objects[slot];
        if (!object.active || !frame.matrix.interactsWithAny(object.type)) continue;
        const bool isLeftOut = slot < filter.leftOut.size() && filter.leftOut[slot];
        const bool hasShape = frame.trueShapeIn(slot) != nullptr;
        const bands::Item item{.slot = slot, .type = object.type, .marks = marks};
        if (!hasShape && !space.wraps()) {
            if (!isLeftOut) add(itemAround(object, frame.rules->margin, item));
            continue;
        }
        const bool isKept = filter.shapeBounds != nullptr && hasShape;
        const oracle::Bounds bounds = isKept && !changed
                                          ? (*filter.shapeBounds)[slot]
                                          : pathBoundsOf(frame, slot).grownBy(toleranceOn(frame, slot) / 2);
        if (isKept) (*filter.shapeBounds)[slot] = bounds;
        if (!isLeftOut) forEachItemOf(bounds, item, space, add);
    }
}

}  // namespace

void prefetchObject(const Frame& frame, Slot slot)
{
    prefetch(&frame.objects[slot].box);
    prefetch(&frame.objects[slot].active);
    prefetch(&frame.rules->of(slot));
    prefetch(&frame.rules->of(slot).group);
}

void forEachNearPair(const Frame& frame, const NearPairFilter& filter, const std::function<bool(Slot, Slot)>& visit)
{
    if (filter.shapeBounds != nullptr) filter.shapeBounds->resize(frame.poses.size());
    std::vector<bands::Item> items;
    items.reserve(filter.changed.empty() ? frame.objects.size() : frame.counts.moving);
    forEachItem(frame, filter, true, [&](const bands::Item& item) { items.emplace_back() = item; });
    if (items.empty()) return;
    if (!filter.changed.empty()) {
        // Where few have changed, most of the others are near none of them.
        const std::optional<bands::Coverage> changed =
            4 * items.size() < frame.objects.size() ? std::optional(bands::Coverage(items)) : std::nullopt;
        forEachItem(frame, filter, false, [&](const bands::Item& item) {
            if (!changed || changed->mayTouch(item)) items.push_back(item);
        });
    }
    bands::forEachTouching(items, [&](std::span<const bands::Touching> pairs) {
        for (const auto& [a, b] : pairs) {
            prefetchObject(frame, a->slot);
            prefetchObject(frame, b->slot);
        }
        return std::ranges::all_of(pairs, [&](const bands::Touching& pair) {
            const auto [a, b] = pair;
            return a->slot == b->slot || !frame.matrix.interacts({a->type, b->type}) ||
                   visit(std::min(a->slot, b->slot), std::max(a->slot, b->slot));
        });
    });
}

}  // namespace broadscope
