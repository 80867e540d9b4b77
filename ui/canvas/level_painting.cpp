#include "ui/canvas/level_painting.h"

#include "ui/canvas/contours.h"
#include "ui/canvas/painting.h"

namespace broadscope::ui {

void paintLevel(QPainter& painter, const Camera& camera, const Level& level, ArtPainter* art, const Theme& theme)
{
    const QRectF area = camera.viewport().adjusted(-2, -2, 2, 2);
    painter.fillRect(camera.viewport(), theme.canvas);
    painter.fillRect(camera.toScreen(level.setup.space.bounds) & area, theme.world);
    if (art != nullptr) art->paintMap(painter, camera, level.setup);
    std::vector<QColor> colours;
    for (std::size_t type = 0; type < level.setup.types.size(); ++type)
        colours.push_back(theme.shown(level.setup.colourOf(typeAt(type))));
    for (const LevelObject& object : level.objects) {
        const QRectF whole = camera.toScreen(object.box);
        const QRectF shown = QRectF(whole.topLeft(), whole.size().expandedTo({1, 1})) & area;
        const TypeDef& type = level.setup[object.type];
        if (shown.isEmpty() || type.role == TypeRole::Scenery || type.hidden) continue;
        const QColor& colour = colours[indexOf(object.type)];
        // Bodies are filled, and the others are outlined.
        painter.setBrush(object.body != BodyKind::None ? QBrush(faded(colour, art != nullptr ? 0.35 : 0.5)) : QBrush());
        painter.setPen(QPen(colour, 0));
        if (std::max(whole.width(), whole.height()) < 4) {
            painter.fillRect(shown.toAlignedRect(), colour);
        } else if (object.trueShape) {
            for (const ShapePart& part : object.trueShape.parts())
                painter.drawPath(pathRound(part, cornersOnScreen(part, object.pose.transform(), camera),
                                           part.radius * camera.zoom(), camera));
        } else if (object.shape.isBox()) {
            painter.drawRect(shown);
        } else {
            drawShape(painter, object.shape, whole);
        }
    }
}

}  // namespace broadscope::ui
