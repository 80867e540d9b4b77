#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

/// Draws the way by which each object came, fading with age. A selected object's trail has a dot for each step.
void paintTrails(const Painting& painting)
{
    constexpr std::size_t mostSmooth = 60;
    const Camera& camera = painting.camera;
    const bool smooth = painting.focus.trails.size() <= mostSmooth;
    Blocks blocks(painting);
    for (const Trail& trail : painting.focus.trails) {
        const FrameObject& object = painting.frame.objects[trail.slot];
        if (!isShown(painting.frame, object)) continue;
        const bool isSelected = painting.isSelected(object.identity);
        const QColor colour = painting.colourOf(object.type);
        for (std::size_t index = 1; index < trail.points.size(); ++index) {
            const Vec2 from = trail.points[index - 1].at;
            const Vec2 to = trail.points[index].at;
            const double freshness = static_cast<double>(index) / static_cast<double>(trail.points.size() - 1);
            const QColor ink = faded(colour, isSelected ? 0.35 + 0.6 * freshness : 0.1 + 0.5 * freshness);
            if (!smooth && !isSelected) {
                blocks.line(from, to, ink.rgba());
                continue;
            }
            const QLineF step(camera.toScreen(from), camera.toScreen(to));
            painting.line(step.p1(), step.p2(),
                          QPen(ink, isSelected ? 1.5 : 1, trail.thinned ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
            if (!isSelected || step.length() < 5 || !camera.viewport().contains(step.p1())) continue;
            painting.painter.setPen(Qt::NoPen);
            painting.painter.setBrush(ink);
            painting.painter.drawEllipse(step.p1(), 2, 2);
        }
    }
}

}  // namespace broadscope::ui
