#pragma once

#include "core/formats/map/art.h"

#include <QImage>
#include <QStringList>

namespace broadscope::ui {

/// The images of a map's sprites, read from its files.
struct SpriteImages {
    explicit SpriteImages(const Art& art);

    std::vector<QImage> sprites;  ///< In the art's order. One is null if its file could not be read.
    QStringList problems;         ///< A clause for each reason that some could not be.
};

}  // namespace broadscope::ui
