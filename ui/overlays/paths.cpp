#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintPaths(const Painting& painting)
{
    for (Slot slot = 0; slot < painting.frame.objects.size(); ++slot) {
        const FrameObject& object = painting.frame.objects[slot];
        if (!painting.frame.travelled(slot) || !isShown(painting.frame, object)) continue;
        const Box before = object.box.movedTo(object.from);
        const QPointF from = painting.camera.toScreen(before.centre());
        const QPointF to = painting.camera.toScreen(object.box.centre());
        const bool turned = painting.frame.trueShapeIn(slot) != nullptr &&
                            painting.frame.poses[slot].now.angle != painting.frame.poses[slot].before.angle;
        if (((to - from).manhattanLength() < 1 && !turned) || painting.rectOf(united(before, object.box)).isNull())
            continue;
        const QColor colour = painting.colourOf(object.type);
        outlineObjectBefore(painting, slot, QPen(faded(colour, 0.45), 1), 1);
        painting.line(from, to, QPen(colour, 1, painting.setup()[object.type].swept ? Qt::SolidLine : Qt::DotLine));
    }
}

}  // namespace broadscope::ui
