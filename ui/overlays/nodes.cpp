#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {
namespace {

void paintGridLines(const Painting& painting, double side)
{
    const Space& space = painting.setup().space;
    const Camera& camera = painting.camera;
    const QRectF world = camera.toScreen(space.bounds);
    const QRectF area = space.wraps() ? world & camera.viewport() : camera.viewport();
    const QPointF origin = space.wraps() ? world.topLeft() : camera.toScreen(Vec2{});
    // Lines that are very close together fade, or they would hide the objects.
    const QRgb colour = faded(painting.theme.gridLine, std::min(1.0, side / 20)).rgba();
    Blocks blocks(painting);

    const auto forEachLine = [&](double start, double low, double high, double worldEnd, const auto& draw) {
        // In a wrapping world the last node takes up the remainder.
        const double end = space.wraps() ? std::min(high, worldEnd - side + 0.01) : high;
        const double first = start + std::ceil((low - start) / side) * side;
        for (int i = 0; first + i * side <= end; ++i) draw(std::round(first + i * side));
    };
    forEachLine(origin.x(), area.left(), area.right(), world.right(),
                [&](double x) { blocks.fillOnScreen(QRectF(x, area.top(), 1, area.height()), colour); });
    forEachLine(origin.y(), area.top(), area.bottom(), world.bottom(),
                [&](double y) { blocks.fillOnScreen(QRectF(area.left(), y, area.width(), 1), colour); });
}

}  // namespace

void paintNodes(const Painting& painting)
{
    const auto& grid = painting.frame.grid;
    const double side = painting.setup().broadPhase.cellSize * painting.camera.zoom();
    if (!grid || side < 5) return;
    painting.painter.setRenderHint(QPainter::Antialiasing, false);
    paintGridLines(painting, side);
}

void paintNodeCounts(const Painting& painting)
{
    const auto& grid = painting.frame.grid;
    if (!grid || painting.setup().broadPhase.cellSize * painting.camera.zoom() < 26 || painting.nodesInView() > 1000)
        return;
    QFont font = painting.painter.font();
    font.setPointSizeF(font.pointSizeF() * 0.85);
    painting.painter.setFont(font);
    painting.painter.setPen(blended(painting.theme.muted, painting.theme.text, 0.2));
    const QPointF inset(4, painting.painter.fontMetrics().ascent() + 2);
    for (const GridSnapshot::Node& node : grid->nodes) {
        const Box box = grid->layout.boxOf(node.key);
        if (node.key.tier > 0 || painting.rectOf(box).isNull()) continue;
        painting.painter.drawText(painting.camera.toScreen(box.position()) + inset,
                                  QString::number(node.members.size()));
    }
}

}  // namespace broadscope::ui
