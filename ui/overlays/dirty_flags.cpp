#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

#include <QPaintEngine>

namespace broadscope::ui {
namespace {

void hatch(QPainter& painter, const QRectF& rect, const QColor& colour)
{
    // A pattern is quicker, but many programs cannot show one in an SVG.
    if (painter.paintEngine()->type() != QPaintEngine::SVG)
        return painter.fillRect(rect.toRect(), QBrush(colour, Qt::BDiagPattern));
    painter.setPen(QPen(colour, 0.8));
    QList<QLineF> lines;
    for (int along = 8; along < rect.width() + rect.height(); along += 8) {
        const double across = std::min<double>(along, rect.width());
        const double down = std::min<double>(along, rect.height());
        lines << QLineF(across, along - across, along - down, down).translated(rect.topLeft());
    }
    painter.drawLines(lines);
}

}  // namespace

void paintDirtyFlags(const Painting& painting)
{
    const auto& grid = painting.frame.grid;
    if (!grid) return;
    QPainter& painter = painting.painter;
    Blocks blocks(painting);
    const bool plainly = painting.nodesInView() > 1000;
    for (const GridSnapshot::DirtyMark& mark : grid->dirty) {
        if (mark.key.tier > 0) continue;
        const Box box = grid->layout.boxOf(mark.key);
        const QRectF rect = painting.rectOf(box);
        if (rect.isNull()) continue;
        const double left = 1 - static_cast<double>(mark.age) / GridSnapshot::DirtyMark::lifetime;
        // This frame's own flags stand out from those that are only fading.
        const double strength = mark.age == 0 ? 1 : 0.6 * left * left;
        const QRectF whole = painting.camera.toScreen(box);
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (whole.width() < 16 || (plainly && grid->dirty.size() > 300)) {
            blocks.fill(box, faded(painting.theme.dirty, 0.3 * strength).rgba());
            continue;
        }
        hatch(painter, rect, faded(painting.theme.dirty, 0.55 * strength));
        painting.outline(rect, QPen(faded(painting.theme.dirty, 0.9 * strength), 1));
        const double flag = std::min(11.0, whole.width() / 4);
        const QPointF corner = whole.topRight();
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(painting.theme.dirty, strength));
        painter.drawPolygon(QPolygonF({corner, corner - QPointF(flag, 0), corner + QPointF(0, flag)}));
    }
}

}  // namespace broadscope::ui
