#include "core/frame/frame.h"
#include "ui/canvas/shape_painting.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintSelection(const Painting& painting)
{
    if (painting.focus.selection.empty()) return;
    const bool few = painting.focus.selection.size() < 1000;
    painting.painter.setRenderHint(QPainter::Antialiasing, few);
    const QPen pen(painting.theme.text, few ? 1.5 : 0);
    const double gap = few ? 2 : 0;
    for (Slot slot = 0; slot < painting.frame.objects.size(); ++slot) {
        const FrameObject& object = painting.frame.objects[slot];
        if (object.isPresent() && painting.isSelected(object.identity))
            outlineObject(painting, slot, pen, few ? 5 : 1, gap);
    }
}

}  // namespace broadscope::ui
