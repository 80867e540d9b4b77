#pragma once

#include "core/formats/map/art.h"
#include "ui/canvas/camera.h"

#include <QPainter>

#include <memory>

namespace broadscope::ui {

/// Draws a map's tiles. Tiles whose image file is missing are skipped.
class ArtPainter {
public:
    /// Returns a painter for the art, or null if there is nothing to draw.
    static std::shared_ptr<ArtPainter> of(const std::shared_ptr<const Art>& art);

    explicit ArtPainter(std::shared_ptr<const Art> art);

    /// Paints the tiles dimly, so that the colliding objects stand out.
    void paint(QPainter& painter, const Camera& camera);

private:
    struct Placed {
        Box box;
        std::size_t tile = 0;
    };

    void paintTiles(QPainter& painter, const QTransform& toScreen, const Box& area) const;
    void paintView(QPainter& painter, const QTransform& toScreen, const Box& visible);

    std::shared_ptr<const Art> m_art;
    std::vector<QImage> m_sprites;  ///< A sprite is null if its image file is missing.
    std::vector<Placed> m_placed;
    Box m_extent;
    QImage m_overview;  ///< One image of all the tiles, for when too many are in view to draw one by one.
    QImage m_view;      ///< The last view painted, cached because the camera mostly stays still.
    QTransform m_viewTransform;
};

}  // namespace broadscope::ui
