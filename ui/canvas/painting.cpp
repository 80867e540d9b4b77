#include "ui/canvas/painting.h"

#include "core/frame/frame.h"
#include "ui/canvas/game_framing.h"
#include "ui/canvas/picking.h"

namespace broadscope::ui {
namespace {

/// Returns the nearest place above or below `wanted` that overlaps no other label. Returns `wanted` itself if every
/// free place is too far from what the label names.
QRectF placeClearOf(const std::vector<QRectF>& others, const QRectF& wanted, const QRectF& area)
{
    const double farthest = 3 * wanted.height();
    std::vector<double> shifts{0};
    for (const QRectF& other : others)
        shifts.insert(shifts.end(), {other.bottom() + 2 - wanted.top(), other.top() - 2 - wanted.bottom()});
    std::ranges::sort(shifts, {}, [](double shift) { return std::abs(shift); });
    for (const double shift : shifts) {
        if (std::abs(shift) > farthest) break;
        const QRectF place = wanted.translated(0, shift);
        const bool covers = std::ranges::any_of(others, [&](const QRectF& other) { return other.intersects(place); });
        if (!covers && place.top() >= area.top() && place.bottom() <= area.bottom()) return place;
    }
    return wanted;
}

}  // namespace

const Setup& Painting::setup() const
{
    return *frame.setup;
}

QRectF Painting::rectOf(const Box& box, double least) const
{
    constexpr double margin = 12;
    const QRectF area = camera.viewport().adjusted(-margin, -margin, margin, margin);
    const QRectF rect = camera.toScreen(box);
    const double wider = std::max(0.0, least - rect.width()) / 2;
    const double taller = std::max(0.0, least - rect.height()) / 2;
    return rect.adjusted(-wider, -taller, wider, taller) & area;
}

double Painting::nodesInView() const
{
    const double side = setup().broadPhase.cellSize * camera.zoom();
    const double places = camera.viewport().width() * camera.viewport().height() / (side * side);
    return frame.grid ? std::min(places, static_cast<double>(frame.grid->nodes.size())) : 0;
}

void Painting::outline(const QRectF& rect, const QPen& pen) const
{
    if (rect.isNull()) return;
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    // The rectangle is moved to pixel centres, so that a thin line is sharp.
    painter.drawRect(
        QRectF(QPointF(rect.topLeft().toPoint()), QPointF(rect.bottomRight().toPoint())).translated(0.5, 0.5));
}

void Painting::label(QPointF corner, const QString& text, const QColor& colour) const
{
    painter.save();
    QFont font = painter.font();
    font.setWeight(QFont::DemiBold);
    painter.setFont(font);
    const QRectF area = camera.viewport();
    const QString shown = painter.fontMetrics().elidedText(text, Qt::ElideMiddle, qRound(area.width()) - 16);
    const QSizeF size(painter.fontMetrics().horizontalAdvance(shown) + 12, painter.fontMetrics().height() + 4);
    const QRectF wanted({std::max(0.0, std::min(corner.x(), area.width() - size.width())),
                         std::max(0.0, std::min(corner.y(), area.height()) - size.height())},
                        size);
    const QRectF tab = labels.emplace_back(placeClearOf(labels, wanted, area));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(tab, 3, 3);
    painter.setPen(textOn(colour));
    painter.drawText(tab, Qt::AlignCenter | Qt::TextSingleLine, shown);
    painter.restore();
}

void Painting::dot(QPointF at, const QColor& colour) const
{
    if (!camera.viewport().contains(at)) return;
    painter.setPen(QPen(theme.world, 1));
    painter.setBrush(colour);
    painter.drawEllipse(at, 3.5, 3.5);
}

void Painting::arrow(QPointF from, QPointF to, const QPen& pen) const
{
    line(from, to, pen);
    QLineF barb(to, from);
    if (barb.length() < 4 || !camera.viewport().contains(to)) return;
    barb.setLength(7);
    painter.setPen(QPen(pen.color(), pen.widthF()));
    for (const double turn : {28, -56}) {
        barb.setAngle(barb.angle() + turn);
        painter.drawLine(barb);
    }
}

void Painting::line(QPointF from, QPointF to, const QPen& pen) const
{
    const QPointF way = to - from;
    double first = 0;
    double last = 1;
    const auto keepWithin = [&](double start, double step, double most) {
        if (step == 0) {
            if (start < 0 || start > most) last = -1;
            return;
        }
        first = std::max(first, std::min(-start / step, (most - start) / step));
        last = std::min(last, std::max(-start / step, (most - start) / step));
    };
    keepWithin(from.x(), way.x(), camera.viewport().width());
    keepWithin(from.y(), way.y(), camera.viewport().height());
    if (first > last) return;
    painter.setPen(pen);
    painter.drawLine(from + way * first, from + way * last);
}

void drawShape(QPainter& painter, const Shape& shape, const QRectF& rect)
{
    QPolygonF corners;
    for (const Vec2 point : shape.points)
        corners << rect.topLeft() + QPointF(point.x * rect.width(), point.y * rect.height());
    shape.closed ? painter.drawPolygon(corners) : painter.drawPolyline(corners);
}

std::optional<Slot> subjectOf(const Painting& painting)
{
    const std::vector<Slot> under = painting.focus.pointer
                                        ? slotsAt(painting.frame, painting.camera, *painting.focus.pointer)
                                        : std::vector<Slot>();
    if (!under.empty()) return under.front();
    const std::span<const Identity> selection = painting.focus.selection;
    return selection.empty() || selection.size() > 2 ? std::nullopt : painting.frame.slotOf(selection.front());
}

void paintFrame(const Painting& painting, std::span<const Overlay> overlays)
{
    QPainter& painter = painting.painter;
    const bool boundless = !painting.frame.holds.worldBounds;
    const QRectF world =
        boundless ? painting.camera.viewport().adjusted(-2, -2, 2, 2) : painting.rectOf(painting.setup().space.bounds);
    painter.fillRect(painting.camera.viewport(), painting.theme.canvas);
    painter.fillRect(world, painting.theme.world);
    painting.outline(world, QPen(painting.theme.line, 1));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Overlay& overlay : overlays) {
        if (overlay.showing == Overlay::Showing::Off) continue;
        painter.save();
        overlay.paint(painting);
        painter.restore();
    }
}

Box extentOf(const Frame& frame)
{
    if (frame.holds.engineDetails && !frame.holds.worldBounds) {
        if (const std::optional<Box> content = contentOf(frame)) return *content;
    }
    Box extent = frame.setup->space.bounds;
    if (frame.setup->space.wraps()) return extent;
    for (const FrameObject& object : frame.objects) {
        if (object.exists && !object.pooled) extent = united(extent, object.box);
    }
    return extent;
}

}  // namespace broadscope::ui
