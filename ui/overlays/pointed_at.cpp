#include "core/frame/frame.h"
#include "ui/overlays/overlays.h"
#include "ui/theme/wording.h"

namespace broadscope::ui {

/// Marks the object and the area that the pointer is on in the Structures panel.
void paintPointedAt(const Painting& painting)
{
    const PointedAt& target = painting.focus.pointedAt;
    if (target.area) {
        painting.painter.fillRect(painting.rectOf(*target.area), faded(painting.theme.accent, 0.15));
        painting.outline(painting.rectOf(*target.area), QPen(painting.theme.accent, 2, Qt::DashLine));
    }
    if (!target.slot || *target.slot >= painting.frame.objects.size()) return;
    const QRectF rect = painting.rectOf(painting.frame.objects[*target.slot].box);
    if (rect.isNull()) return;
    painting.outline(rect.adjusted(-4, -4, 4, 4), QPen(painting.theme.text, 3));
    painting.label(rect.topRight() + QPointF(6, -6), qs(painting.frame.nameIn(*target.slot)), painting.theme.accent);
}

}  // namespace broadscope::ui
