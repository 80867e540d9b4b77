#pragma once

#include "core/geometry/shape.h"
#include "core/shapes/collider.h"
#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// Paints large numbers of boxes and shapes. On an image it writes the pixels itself, which is about twenty times
/// quicker than calling Qt for each box. Every box covers at least one pixel.
class Blocks {
public:
    explicit Blocks(const Painting& painting);

    /// Fills a box given in world coordinates. The colour's alpha is its opacity.
    [[gnu::always_inline]] void fill(const Box& box, QRgb colour)
    {
        const float left = (box.x - m_origin.x) * m_scale;
        const float top = (box.y - m_origin.y) * m_scale;
        const float right = left + box.width * m_scale;
        const float bottom = top + box.height * m_scale;
        if (!(right >= 0 && bottom >= 0 && left < m_size.x && top < m_size.y)) return;
        const int x = static_cast<int>(std::max(left, 0.0F));
        const int y = static_cast<int>(std::max(top, 0.0F));
        const int width = std::max(1, static_cast<int>(std::min(right, m_size.x)) - x);
        const int height = std::max(1, static_cast<int>(std::min(bottom, m_size.y)) - y);
        if (m_pixels == nullptr || qAlpha(colour) < 255 || std::max(width, height) > 2)
            return fillPixels({x, y, width, height}, colour);
        // When zoomed out, nearly every box is at most 2 by 2 pixels. Writing its four corners fills it without a loop.
        QRgb* const upper = m_pixels + y * m_stride + x;
        QRgb* const lower = upper + (height - 1) * m_stride;
        upper[0] = upper[width - 1] = lower[0] = lower[width - 1] = colour;
    }

    /// Fills a rectangle given in screen coordinates. Use it for long translucent lines, which Qt would hand to other
    /// threads and then wait for.
    void fillOnScreen(const QRectF& rect, QRgb colour);

    /// Draws the border of a box given in world coordinates.
    void frame(const Box& box, QRgb colour);

    enum class Inside : std::uint8_t { Filled, Hollow };

    /// Draws a true shape without smoothing its edges. Thin pieces are drawn one pixel thick.
    void draw(const shapes::Collider& collider, const shapes::Transform& place, QRgb colour,
              Inside inside = Inside::Filled);

    /// Draws the outline that a plain box has been given, one pixel thick.
    void outline(const Shape& shape, const Box& box, QRgb colour);

    /// Draws a line one pixel thick, between two points of the world.
    void line(Vec2 from, Vec2 to, QRgb colour);

    /// Returns false if it has to call Qt for each row of a shape, which makes it no quicker, as for an SVG file.
    [[nodiscard]] bool writesPixels() const { return m_pixels != nullptr; }

private:
    /// What a convex piece covers of one row of pixels.
    struct Run {
        double left = 0;
        double right = 0;
    };

    void drawPiece(const shapes::Convex& piece, const shapes::Transform& place, QRgb colour, Inside inside);
    void findRuns(double radius);
    void fillRun(int row, Run run, QRgb colour);
    void fillPixels(const QRect& rect, QRgb colour);

    QPainter& m_painter;
    QRgb* m_pixels = nullptr;  ///< This is null if the painter's device is not an image.
    qsizetype m_stride = 0;
    Vec2 m_origin;
    Vec2 m_size;
    float m_scale = 1;
    double m_ratio = 1;
    // These describe the piece being drawn, in pixels. They are members so that their memory is reused.
    std::vector<shapes::Point> m_corners;
    std::vector<Run> m_runs;
    int m_firstRow = 0;
};

}  // namespace broadscope::ui
