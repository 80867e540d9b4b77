#include "core/frame/frame.h"
#include "ui/canvas/blocks.h"
#include "ui/canvas/picking.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

/// Draws the bounding box of each true shape, which is all that the broad phase knows of it.
void paintBounds(const Painting& painting)
{
    const Frame& frame = painting.frame;
    Blocks blocks(painting);
    const QRgb colour = faded(painting.theme.muted, 0.8).rgba();
    for (Slot slot = 0; slot < frame.poses.size(); ++slot) {
        if (frame.trueShapeIn(slot) == nullptr || !isShown(frame, frame.objects[slot])) continue;
        forEachCopy(frame.objects[slot].box, painting.setup().space,
                    [&](const Box& box) { blocks.frame(box, colour); });
    }
}

}  // namespace broadscope::ui
