#pragma once

#include <QImage>

namespace broadscope::ui {

/// Returns the image with a palette of at most 256 colours that are chosen for it. Qt's own conversion falls back on a
/// fixed palette, and only some builds of giflib have one.
QImage withPalette(const QImage& image);

}  // namespace broadscope::ui
