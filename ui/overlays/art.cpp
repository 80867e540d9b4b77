#include "ui/canvas/art_painter.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintArt(const Painting& painting)
{
    if (painting.focus.art == nullptr) return;
    painting.focus.art->paint(painting.painter, painting.camera, painting.frame);
    painting.isOverArt = true;
}

}  // namespace broadscope::ui
