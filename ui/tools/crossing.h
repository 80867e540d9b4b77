#pragma once

#include "core/level/true_shape.h"
#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// Marks two sides of a polygon that cross each other, if any do.
inline void paintCrossing(const Painting& painting, const ShapePart& part, const shapes::Transform& place)
{
    const auto crossing = part.points.size() > 3 ? part.crossing() : std::nullopt;
    if (!crossing) return;
    const auto cornerAt = [&](std::size_t index) {
        const Vec2 local = part.points[index % part.points.size()];
        return painting.camera.toScreen(place.toWorld(shapes::Point::of(local)).rounded());
    };
    for (const std::size_t side : {crossing->first, crossing->second})
        painting.line(cornerAt(side), cornerAt(side + 1), QPen(painting.theme.finding, 2.5));
    if (painting.focus.pointer)
        painting.label(*painting.focus.pointer + QPointF(14, 32), QObject::tr("These sides cross"),
                       painting.theme.finding);
}

}  // namespace broadscope::ui
