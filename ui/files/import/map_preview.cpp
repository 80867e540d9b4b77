#include "ui/files/import/map_preview.h"

#include "ui/canvas/contours.h"
#include "ui/canvas/painting.h"

#include <QGuiApplication>
#include <QWheelEvent>

namespace broadscope::ui {

MapPreview::MapPreview()
{
    setAccessibleName(tr("Preview"));
    setMinimumSize(300, 200);
}

void MapPreview::setArt(const std::shared_ptr<const Art>& art)
{
    m_art = ArtPainter::of(art);
    m_movedByUser = false;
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
    const QRectF area = QRectF(rect()).adjusted(-2, -2, 2, 2);
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    painter.fillRect(m_camera.toScreen(m_level.setup.space.bounds) & area, theme.world);
    if (m_art) m_art->paint(painter, m_camera);
    painter.setOpacity(1);
    std::vector<QColor> colours;
    for (std::size_t type = 0; type < m_level.setup.types.size(); ++type)
        colours.push_back(theme.shown(m_level.setup.colourOf(typeAt(type))));
    for (const LevelObject& object : m_level.objects) {
        const QRectF whole = m_camera.toScreen(object.box);
        const QRectF shown = QRectF(whole.topLeft(), whole.size().expandedTo({1, 1})) & area;
        if (shown.isEmpty()) continue;
        const QColor& colour = colours[indexOf(object.type)];
        // Solid objects are filled, and the others are outlined.
        painter.setBrush(object.body != BodyKind::None ? QBrush(faded(colour, 0.5)) : QBrush());
        painter.setPen(QPen(colour, 0));
        if (std::max(whole.width(), whole.height()) < 4) {
            painter.fillRect(shown.toAlignedRect(), colour);
        } else if (object.trueShape) {
            for (const ShapePart& part : object.trueShape.parts()) {
                const QPolygonF corners = cornersOnScreen(part, object.pose.transform(), m_camera);
                painter.drawPath(pathRound(part, corners, part.radius * m_camera.zoom(), m_camera));
            }
        } else if (object.shape.isBox()) {
            painter.drawRect(shown);
        } else {
            drawShape(painter, object.shape, whole);
        }
    }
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
