#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintWeapons(const Painting& painting)
{
    QPainter& painter = painting.painter;
    for (const PoolSnapshot& pool : armedPools(painting.frame)) {
        const QPointF at = badgeOf(painting.frame, painting.camera, pool);
        if (!painting.camera.viewport().contains(at)) continue;
        const bool selected = painting.isSelected({pool.weapon});
        const QColor colour =
            selected ? painting.theme.accent : painting.colourOf(painting.setup().findWeapon(pool.weapon)->pool.type);
        painter.setPen(QPen(colour, selected ? 2 : 1.2));
        painter.setBrush(faded(painting.theme.world, 0.8));
        painter.drawEllipse(at, badgeRadius - 2, badgeRadius - 2);
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
            painter.drawLine(at + way * 2.5, at + way * (badgeRadius + 1));
        }
    }
}

}  // namespace broadscope::ui
