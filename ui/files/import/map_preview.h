#pragma once

#include "core/formats/loaded_level.h"
#include "ui/canvas/art_painter.h"

#include <QWidget>

namespace broadscope::ui {

/// Shows a level as it would be imported, over the map's tiles. The wheel zooms, and dragging pans.
class MapPreview : public QWidget {
    Q_OBJECT

public:
    MapPreview();

    void setArt(const std::shared_ptr<const Art>& art);
    void setLevel(Level level);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Level m_level;
    std::shared_ptr<ArtPainter> m_art;
    Camera m_camera;
    bool m_movedByUser = false;
    QPointF m_pointer;
};

}  // namespace broadscope::ui
