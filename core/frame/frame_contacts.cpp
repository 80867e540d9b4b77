#include "core/frame/frame_contacts.h"

#include "core/frame/frame.h"
#include "core/shapes/shape_pair.h"

namespace broadscope {
namespace {

shapes::ShapePair shapesOn(const Frame& frame, Slot a, Slot b)
{
    return {frame.placedShapeIn(a), frame.placedShapeIn(b), frame.setup->space, frame.reachOf(a).bounds(),
            frame.reachOf(b).bounds()};
}

}  // namespace

shapes::Contact nearestApproachOn(const Frame& frame, Slot a, Slot b)
{
    const shapes::ShapePair both = shapesOn(frame, a, b);
    const Box& box = frame.objects[b].box;
    const Vec2 lap = frame.setup->space.nearestCopy(box, frame.objects[a].box).position() - box.position();
    shapes::Contact nearest = shapes::nearestApproach(both.a, both.b.shiftedBy(shapes::Point::of(lap)));
    if (!both.space.wraps()) return nearest;
    both.forEachCopy([&](const shapes::PlacedShape& copy) {
        const shapes::Contact contact = shapes::nearestApproach(both.a, copy);
        if (contact.depth > nearest.depth) nearest = contact;
    });
    return nearest;
}

shapes::Contact contactOn(const Frame& frame, Slot a, Slot b)
{
    const bool swept = (*frame.setup)[frame.objects[a].type].swept || (*frame.setup)[frame.objects[b].type].swept;
    const shapes::ShapePair both = shapesOn(frame, a, b);
    const std::optional<shapes::Contact> contact =
        swept && (frame.travelled(a) || frame.travelled(b)) ? both.firstImpact() : both.deepestContact();
    return contact ? *contact : nearestApproachOn(frame, a, b);
}

}  // namespace broadscope
