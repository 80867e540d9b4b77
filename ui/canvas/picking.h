#pragma once

#include "core/frame/frame.h"
#include "ui/canvas/camera.h"

namespace broadscope::ui {

/// Returns true if the canvas draws the object.
inline bool isShown(const Frame& frame, const FrameObject& object)
{
    // With the Active filter off, free pool slots are tested like any other object, so they must be drawn.
    const bool takesUpRoom = object.isPresent() || (object.exists && !frame.setup->broadPhase.filters.active);
    return takesUpRoom && !frame.setup->types[indexOf(object.type)].hidden &&
           (frame.shapes->hidden.empty() || !std::ranges::binary_search(frame.shapes->hidden, object.identity.key));
}

/// Calls `visit` for a box. In a wrapping world, also calls it for each copy that reaches in across an edge.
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

/// Returns the objects and bullets at a point. The smallest comes first, because a large one can be clicked elsewhere.
std::vector<Slot> slotsAt(const Frame& frame, const Camera& camera, QPointF point);

/// Returns the pools whose weapons are drawn on the canvas. A captured game's pools have no weapons.
inline std::span<const PoolSnapshot> armedPools(const Frame& frame)
{
    return frame.holds.weapons ? std::span(frame.pools) : std::span<const PoolSnapshot>();
}

/// Returns the centre of a weapon's badge. An attached weapon's badge is above its owner, so that both can be clicked.
QPointF badgeOf(const Frame& frame, const Camera& camera, const PoolSnapshot& pool);
constexpr double badgeRadius = 7;

/// Returns what a click could select, the most likely item first. Locked types are left out.
std::vector<Identity> pickAt(const Frame& frame, const Camera& camera, QPointF point);

/// Returns the level's objects and weapons that a selection rectangle touches.
std::vector<Identity> pickWithin(const Frame& frame, const Box& band);

}  // namespace broadscope::ui
