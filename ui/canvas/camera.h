#pragma once

#include "core/geometry/box.h"

#include <QRectF>

#include <optional>

namespace broadscope::ui {

/// Converts between world and screen coordinates.
class Camera {
public:
    static constexpr double leastZoom = 1e-5;
    static constexpr double mostZoom = 64;

    [[nodiscard]] double zoom() const { return m_zoom; }
    [[nodiscard]] QRectF viewport() const { return {{}, m_size}; }
    [[nodiscard]] Box visible() const { return Box::between(toWorld({}), toWorld(viewport().bottomRight())); }

    [[nodiscard]] QPointF toScreen(Vec2 point) const
    {
        return (QPointF(point.x, point.y) - m_centre) * m_zoom + viewport().center();
    }
    [[nodiscard]] QRectF toScreen(const Box& box) const
    {
        return {toScreen(box.position()), QSizeF(box.width, box.height) * m_zoom};
    }
    [[nodiscard]] Vec2 toWorld(QPointF point) const;

    /// Converts a length in screen pixels to a length in the world.
    [[nodiscard]] float inWorld(double pixels) const { return static_cast<float>(pixels / m_zoom); }

    /// The limits on zooming in are multiplied by this, for a world whose objects are tiny.
    [[nodiscard]] double magnification() const { return m_magnification; }
    void setMagnification(double factor) { m_magnification = factor; }

    void resize(QSizeF size) { m_size = size; }
    void panBy(QPointF pixels) { m_centre -= pixels / m_zoom; }
    void centreOn(Vec2 point) { m_centre = {point.x, point.y}; }

    /// Zooms by `factor`, keeping the point under `pointer` in place.
    void zoomAbout(QPointF pointer, double factor);

    /// Shows all of `box` with a margin, at a zoom of `closest` at most. By default a small box does not fill
    /// the view.
    void frame(const Box& box, std::optional<double> closest = std::nullopt);

private:
    QSizeF m_size{1, 1};
    QPointF m_centre;
    double m_zoom = 1;
    double m_magnification = 1;
};

}  // namespace broadscope::ui
