#pragma once

#include "core/formats/loaded_level.h"
#include "ui/canvas/art_painter.h"

#include <QWidget>

namespace broadscope::ui {

/// Shows a level as it would be imported, over the map's tiles. The wheel zooms, dragging pans, and a
/// double click chooses the start.
class MapPreview : public QWidget {
    Q_OBJECT

public:
    MapPreview();

    /// Returns a clause for each reason that some images are not drawn.
    QStringList setArt(const std::shared_ptr<const Art>& art);
    void setLevel(Level level);

Q_SIGNALS:
    void startChosen(broadscope::Vec2 point);

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Level m_level;
    std::shared_ptr<ArtPainter> m_art;
    Camera m_camera;
    bool m_movedByUser = false;
    QPointF m_pointer;
};

}  // namespace broadscope::ui
