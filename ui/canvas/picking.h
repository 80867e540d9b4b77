#pragma once

#include "core/frame/frame.h"
#include "ui/canvas/camera.h"

namespace broadscope::ui {

/// Whether the canvas draws it.
inline bool isShown(const Frame& frame, const FrameObject& object)
{
    // With the active filter off, free pool slots are filed and tested like the rest, so they must be seen.
    const bool takesUpRoom = object.isPresent() || (object.exists && !frame.setup->broadPhase.filters.active);
    return takesUpRoom && !frame.setup->types[indexOf(object.type)].hidden;
}

/// Calls `visit` for a box, and in a wrapping world for the copies of it that reach in across a seam.
template <typename Visit>
void forEachCopy(const Box& box, const Space& space, Visit visit)
{
    visit(box);
    if (!space.wraps()) return;
    const Box& world = space.bounds;
    const bool inside =
        box.x >= world.x && box.y >= world.y && box.right() <= world.right() && box.bottom() <= world.bottom();
    if (inside) return;
    const Box home = space.nearestCopy(box, world);
    for (const float across : {-world.width, 0.0F, world.width}) {
        for (const float down : {-world.height, 0.0F, world.height}) {
            const Box copy = home.movedBy({across, down});
            const bool isOriginal =
                std::abs(copy.x - box.x) < world.width / 2 && std::abs(copy.y - box.y) < world.height / 2;
            if (!isOriginal && overlaps(copy, world)) visit(copy);
        }
    }
}

/// The objects and bullets at a point, the smallest first, since a large one can be picked elsewhere.
std::vector<Slot> slotsAt(const Frame& frame, const Camera& camera, QPointF point);

/// Those whose weapons are on the canvas. A captured game's have none.
inline std::span<const PoolSnapshot> armedPools(const Frame& frame)
{
    return frame.holds.weapons ? std::span(frame.pools) : std::span<const PoolSnapshot>();
}

/// The middle of a weapon's badge. That of a riding weapon floats above its owner, so that both can be picked.
QPointF badgeOf(const Frame& frame, const Camera& camera, const PoolSnapshot& pool);
constexpr double badgeRadius = 7;

/// What a click could select, the likeliest first. Locked types are left out.
std::vector<Identity> pickAt(const Frame& frame, const Camera& camera, QPointF point);

/// The level's own objects and weapons that a rubber band touches.
std::vector<Identity> pickWithin(const Frame& frame, const Box& band);

}  // namespace broadscope::ui
