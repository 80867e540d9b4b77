#include "ui/canvas/art_painter.h"
#include "ui/overlays/overlays.h"

namespace broadscope::ui {

void paintArt(const Painting& painting)
{
    if (painting.focus.art != nullptr) painting.focus.art->paint(painting.painter, painting.camera);
}

}  // namespace broadscope::ui
