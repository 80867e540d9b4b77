#include "ui/files/import/map_preview.h"

#include "ui/canvas/level_painting.h"

#include <QGuiApplication>
#include <QWheelEvent>

namespace broadscope::ui {

MapPreview::MapPreview()
{
    setAccessibleName(tr("Preview"));
    setMinimumSize(300, 200);
}

QStringList MapPreview::setArt(const std::shared_ptr<const Art>& art)
{
    QStringList problems;
    m_art = ArtPainter::of(art, &problems);
    m_movedByUser = false;
    return problems;
}

void MapPreview::setLevel(Level level)
{
    m_level = std::move(level);
    update();
}

void MapPreview::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(QGuiApplication::palette());
    m_camera.resize(size());
    if (!m_movedByUser) m_camera.frame(m_level.setup.space.bounds);
    QPainter painter(this);
    paintLevel(painter, m_camera, m_level, m_art.get(), theme);
    const LevelObject* player = m_level.firstPlayer();
    if (player == nullptr) return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const QRectF box = m_camera.toScreen(player->box);
    const double radius = std::max(box.width(), box.height()) * 0.75 + 6;
    for (const QPen& pen : {QPen(theme.canvas, 4), QPen(theme.text, 2)}) {
        painter.setPen(pen);
        painter.drawEllipse(box.center(), radius, radius);
    }
}

void MapPreview::mouseDoubleClickEvent(QMouseEvent* event)
{
    Q_EMIT startChosen(nearestPoint(m_level.setup.space.bounds, m_camera.toWorld(event->position())));
}

void MapPreview::wheelEvent(QWheelEvent* event)
{
    m_camera.zoomAbout(event->position(), std::exp2(event->angleDelta().y() / 360.0));
    m_movedByUser = true;
    update();
}

void MapPreview::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
}

void MapPreview::mouseMoveEvent(QMouseEvent* event)
{
    m_camera.panBy(event->position() - std::exchange(m_pointer, event->position()));
    m_movedByUser = true;
    update();
}

}  // namespace broadscope::ui
