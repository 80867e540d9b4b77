#pragma once

#include "core/formats/map/art.h"
#include "ui/canvas/camera.h"

#include <QPainter>

#include <memory>

namespace broadscope::ui {

/// Draws a map's tiles, from those of its images that are there.
class ArtPainter {
public:
    /// Null if there is nothing to draw.
    static std::shared_ptr<ArtPainter> of(const std::shared_ptr<const Art>& art);

    explicit ArtPainter(std::shared_ptr<const Art> art);

    /// Dimly, so that what collides stands out.
    void paint(QPainter& painter, const Camera& camera);

private:
    struct Placed {
        Box box;
        std::size_t tile = 0;
    };

    void paintTiles(QPainter& painter, const QTransform& toScreen, const Box& area) const;
    void paintView(QPainter& painter, const QTransform& toScreen, const Box& visible);

    std::shared_ptr<const Art> m_art;
    std::vector<QImage> m_sprites;  ///< Null where the image is missing.
    std::vector<Placed> m_placed;
    Box m_extent;
    QImage m_overview;  ///< For when too many tiles show to draw one by one.
    QImage m_view;      ///< As last painted, since the camera mostly stays still.
    QTransform m_viewTransform;
};

}  // namespace broadscope::ui
