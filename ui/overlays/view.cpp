#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintView(const Painting& painting)
{
    const QRectF rect = painting.rectOf(painting.frame.view);
    // A view that is only the world's bounds matters only to bullets.
    const bool isIdle = painting.setup().link && !painting.setup().view && painting.frame.pools.empty();
    if (rect.isNull() || !painting.frame.holds.view || isIdle) return;
    painting.outline(rect, QPen(faded(painting.theme.muted, 0.9), 1, Qt::DashLine));
    const QPointF corner = painting.camera.toScreen(painting.frame.view.position());
    if (!painting.camera.viewport().contains(corner)) return;
    const bool roomAbove = corner.y() > 22 && rect.width() > 260;
    const QString text =
        roomAbove && !painting.frame.pools.empty() ? QObject::tr("View: bullets retire outside") : QObject::tr("View");
    painting.label(corner + QPointF(0, 1), text, blended(painting.theme.world, painting.theme.muted, 0.35));
}

}  // namespace broadscope::ui
