#include "core/frame/frame.h"
#include "core/shapes/narrow_phase.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

namespace {

/// Returns how far down an object's top is at `x`, or nothing if the object has no part there.
std::optional<float> topOfObjectAt(const Frame& frame, Slot slot, float x)
{
    const Box& box = frame.objects[slot].box;
    if (frame.trueShapeIn(slot) == nullptr) return box.y;
    const auto hit = shapes::castRay(frame.placedShapeIn(slot), {x, box.y - 1}, {x, box.bottom() + 1});
    return hit ? std::optional(hit->point.y) : std::nullopt;
}

}  // namespace

/// Draws chevrons along the top of each one-way object. They point the way that it lets things through.
void paintOneWayMarks(const Painting& painting)
{
    const Frame& frame = painting.frame;
    const auto isOneWay = [](const TypeDef& type) { return type.role == TypeRole::OneWay; };
    if (!frame.engine && frame.shapes->oneWay.empty() && std::ranges::none_of(painting.setup().types, isOneWay)) return;
    constexpr double pitch = 18;
    constexpr qsizetype mostLines = 4000;
    const double width = painting.camera.viewport().width();
    QList<QLineF> lines;
    for (Slot slot = 0; slot < frame.objects.size() && lines.size() < mostLines; ++slot) {
        const FrameObject& object = frame.objects[slot];
        const QRectF rect = painting.camera.toScreen(object.box);
        if (rect.width() < 9 || !object.active || !isShown(frame, object) || !frame.isOneWay(slot)) continue;
        if (painting.rectOf(object.box).isNull()) continue;
        const double step = rect.width() / std::max(1.0, std::floor(rect.width() / pitch));
        const double first = rect.left() + (std::max(0.0, std::floor(-rect.left() / step)) + 0.5) * step;
        for (int index = 0; first + index * step < std::min(rect.right(), width); ++index) {
            const double x = first + index * step;
            const std::optional<float> top = topOfObjectAt(frame, slot, painting.camera.toWorld({x, 0}).x);
            if (!top) continue;
            const QPointF tip(x, painting.camera.toScreen(Vec2{0, *top}).y() + 2.5);
            lines << QLineF(tip, tip + QPointF(-3.5, 3.5)) << QLineF(tip, tip + QPointF(3.5, 3.5));
        }
    }
    painting.painter.setPen(QPen(faded(painting.theme.text, 0.85), 1.2));
    painting.painter.drawLines(lines);
}

}  // namespace broadscope::ui
