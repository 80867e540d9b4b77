#include "core/frame/frame.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintSelection(const Painting& painting)
{
    if (painting.focus.selection.empty()) return;
    const bool few = painting.focus.selection.size() < 1000;
    painting.painter.setRenderHint(QPainter::Antialiasing, few);
    const QPen pen(painting.theme.text, few ? 1.5 : 0);
    const double gap = few ? 2 : 0;
    for (const FrameObject& object : painting.frame.objects) {
        if (!object.isPresent() || !painting.isSelected(object.identity)) continue;
        forEachCopy(object.box, painting.setup().space, [&](const Box& box) {
            const QRectF rect = painting.rectOf(box, few ? 5 : 1);
            if (!rect.isNull()) painting.outline(rect.adjusted(-gap - 1, -gap - 1, gap, gap), pen);
        });
    }
}

}  // namespace broadscope::ui
