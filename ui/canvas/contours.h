#pragma once

#include "core/level/true_shape.h"
#include "ui/canvas/camera.h"

#include <QPainterPath>
#include <QPolygonF>

namespace broadscope::ui {

/// Returns a piece's corners on the screen, without its rounding. Corners within a pixel of each other count as one.
QPolygonF cornersOnScreen(const ShapePart& part, const shapes::Transform& place, const Camera& camera);

/// Returns the outline that lies `radius` pixels outside a piece's corners, cut off just outside the view. Filled, it
/// covers the rounded piece.
QPainterPath pathRound(const ShapePart& part, const QPolygonF& corners, double radius, const Camera& camera);

}  // namespace broadscope::ui
