#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintBodies(const Painting& painting)
{
    for (const BodyOutline& body : painting.frame.bodies) {
        const QPen pen(painting.theme.body, 1.2, body.awake ? Qt::SolidLine : Qt::DotLine);
        QPointF from = painting.camera.toScreen(body.corners.back());
        for (const Vec2 corner : body.corners) {
            const QPointF to = painting.camera.toScreen(corner);
            painting.line(from, to, pen);
            from = to;
        }
    }
}

}  // namespace broadscope::ui
