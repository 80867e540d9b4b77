#include "core/analysis/labels.h"
#include "core/frame/frame.h"
#include "core/frame/frame_contacts.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

#include <limits>

namespace broadscope::ui {

namespace {

/// What a convex shape covers along a direction, measured from a point.
struct Shadow {
    float low = std::numeric_limits<float>::infinity();
    float high = -std::numeric_limits<float>::infinity();
};

Shadow shadowOf(const shapes::PlacedShape& shape, Vec2 from, Vec2 direction)
{
    const shapes::Convex piece = shape.piece(0);
    Shadow shadow;
    for (const shapes::Point point : piece.points) {
        const double along = dot(shape.now().toWorld(point) - shapes::Point::of(from), shapes::Point::of(direction));
        shadow = {std::min(shadow.low, static_cast<float>(along - piece.radius)),
                  std::max(shadow.high, static_cast<float>(along + piece.radius))};
    }
    return shadow;
}

/// Draws the axis beside two convex shapes, with the shadow that each casts on it. The shadows overlap by the depth.
void paintSeparatingAxis(const Painting& painting, const std::array<Slot, 2>& both, const shapes::Contact& contact)
{
    const Frame& frame = painting.frame;
    const Box& second = frame.objects[both[1]].box;
    const Vec2 lap =
        painting.setup().space.nearestCopy(second, frame.objects[both[0]].box).position() - second.position();
    const std::array placed{frame.placedShapeIn(both[0]),
                            frame.placedShapeIn(both[1]).shiftedBy(shapes::Point::of(lap))};
    if (placed[0].pieceCount() > 1 || placed[1].pieceCount() > 1) return;
    const Vec2 middle = contact.points[0];
    const Vec2 along = contact.normal;
    const Vec2 across{-along.y, along.x};
    // The axis clears both shapes, unless one is far wider than the other, as a floor may be.
    const auto [narrower, wider] =
        std::minmax({shadowOf(placed[0], middle, across).high, shadowOf(placed[1], middle, across).high});
    const float aside = wider - narrower < painting.camera.inWorld(100) ? wider : narrower;
    const auto at = [&](float distance, double pixelsAside) {
        return painting.camera.toScreen(middle + along * distance +
                                        across * (aside + painting.camera.inWorld(pixelsAside)));
    };
    const std::array shadows{shadowOf(placed[0], middle, along), shadowOf(placed[1], middle, along)};
    const float margin = painting.camera.inWorld(14);
    painting.arrow(at(std::min(shadows[0].low, shadows[1].low) - margin, 22),
                   at(std::max(shadows[0].high, shadows[1].high) + margin, 22), QPen(painting.theme.text, 1));
    for (std::size_t index = 0; index < 2; ++index) {
        const QColor colour = painting.colourOf(frame.objects[both.at(index)].type);
        const Shadow shadow = shadows.at(index);
        const double lane = index == 0 ? 19 : 25;
        painting.line(at(shadow.low, lane), at(shadow.high, lane), QPen(colour, 4, Qt::SolidLine, Qt::FlatCap));
        const float facing = index == 0 ? shadow.high : shadow.low;
        painting.line(painting.camera.toScreen(middle + along * facing), at(facing, lane),
                      QPen(painting.theme.text, 1, Qt::DotLine));
    }
}

}  // namespace

/// Shows what parts the two selected objects, or how deep they are in each other: their nearest points, and for two
/// convex shapes the axis along which that is measured.
void paintSeparation(const Painting& painting)
{
    const std::span<const Identity> selection = painting.focus.selection;
    if (!painting.focus.explainsPair || selection.size() != 2) return;
    const std::optional<Slot> a = painting.frame.slotOf(selection[0]);
    const std::optional<Slot> b = painting.frame.slotOf(selection[1]);
    if (!a || !b || (painting.frame.trueShapeIn(*a) == nullptr && painting.frame.trueShapeIn(*b) == nullptr)) return;
    const shapes::Contact contact = nearestApproachOn(painting.frame, *a, *b);
    paintSeparatingAxis(painting, {*a, *b}, contact);

    const QColor colour = contact.depth > 0 ? painting.theme.contact : painting.theme.accent;
    const Vec2 half = contact.normal * (contact.depth / 2);
    for (const Vec2 point : std::span(contact.points).first(contact.pointCount)) {
        const QPointF onFirst = painting.camera.toScreen(point + half);
        const QPointF onSecond = painting.camera.toScreen(point - half);
        painting.line(onFirst, onSecond, QPen(colour, 2));
        painting.dot(onFirst, colour);
        painting.dot(onSecond, colour);
    }
    const QPointF middle = painting.camera.toScreen(contact.points[0]);
    if (!painting.camera.viewport().contains(middle)) return;
    // A small gap keeps its digits, because it must not be shown as 0.
    const float distance = std::abs(contact.depth);
    const QString size = QString::number(distance, distance < 1 ? 'g' : 'f', distance < 1 ? 2 : 1);
    const QString measure =
        painting.frame.engine ? qs(lengthText(painting.frame, distance)) : QObject::tr("%1 px").arg(size);
    QString text = (contact.depth > 0 ? QObject::tr("Depth %1") : QObject::tr("Gap %1")).arg(measure);
    if (contact.depth == 0) text = QObject::tr("Touching");
    // The label goes on the side away from the axis, and clear of the points.
    const QPointF away = QPointF(contact.normal.y, -contact.normal.x) * 36;
    const double width = painting.painter.fontMetrics().horizontalAdvance(text) + 14;
    painting.label(middle + away + QPointF(away.x() < 0 ? -width : 0, away.y() > 0 ? 20 : 0), text, colour);
}

}  // namespace broadscope::ui
