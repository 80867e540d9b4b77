#include "ui/canvas/camera.h"

namespace broadscope::ui {

Vec2 Camera::toWorld(QPointF point) const
{
    const QPointF world = (point - viewport().center()) / m_zoom + m_centre;
    return {static_cast<float>(world.x()), static_cast<float>(world.y())};
}

void Camera::zoomAbout(QPointF pointer, double factor)
{
    const double zoom = std::clamp(m_zoom * factor, leastZoom, mostZoom * m_magnification);
    m_centre += (pointer - viewport().center()) * (1 / m_zoom - 1 / zoom);
    m_zoom = zoom;
}

void Camera::frame(const Box& box, std::optional<double> closest)
{
    constexpr double margin = 14;
    const double least = 1 / m_magnification;
    const double across = std::max(1.0, m_size.width() - 2 * margin) / std::max<double>(least, box.width);
    const double down = std::max(1.0, m_size.height() - 2 * margin) / std::max<double>(least, box.height);
    m_zoom = std::clamp(std::min(across, down), leastZoom, closest.value_or(4 * m_magnification));
    centreOn(box.centre());
}

}  // namespace broadscope::ui
