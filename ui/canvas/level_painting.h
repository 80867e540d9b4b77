#pragma once

#include "ui/canvas/art_painter.h"
#include "ui/theme/theme.h"

namespace broadscope::ui {

/// Paints a level as it starts, over its art if it has any. It needs no simulation, so it suits previews.
void paintLevel(QPainter& painter, const Camera& camera, const Level& level, ArtPainter* art, const Theme& theme);

}  // namespace broadscope::ui
