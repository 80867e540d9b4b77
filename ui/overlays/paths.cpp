#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintPaths(const Painting& painting)
{
    for (const FrameObject& object : painting.frame.objects) {
        if (object.from == object.box.position() || !isShown(painting.frame, object)) continue;
        const Box before = object.box.movedTo(object.from);
        const QPointF from = painting.camera.toScreen(before.centre());
        const QPointF to = painting.camera.toScreen(object.box.centre());
        if ((to - from).manhattanLength() < 1 || painting.rectOf(united(before, object.box)).isNull()) continue;
        const QColor colour = painting.colourOf(object.type);
        painting.outline(painting.rectOf(before), QPen(faded(colour, 0.45), 1));
        painting.line(from, to, QPen(colour, 1, painting.setup()[object.type].swept ? Qt::SolidLine : Qt::DotLine));
    }
}

}  // namespace broadscope::ui
