#pragma once

#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// Paints very many plain boxes. On an image it writes the pixels itself, which is some twenty times quicker than
/// asking Qt for each. No box vanishes: each covers a pixel at least.
class Blocks {
public:
    explicit Blocks(const Painting& painting);

    /// The colour's alpha is its opacity.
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
        // Far out, nearly all are this small. Their corners are then all of them, with no loop to guess the end of.
        QRgb* const upper = m_pixels + y * m_stride + x;
        QRgb* const lower = upper + (height - 1) * m_stride;
        upper[0] = upper[width - 1] = lower[0] = lower[width - 1] = colour;
    }

    /// Qt hands a long translucent line to other threads, and waiting for them takes far longer than painting it.
    void fillOnScreen(const QRectF& rect, QRgb colour);

    /// Only its border.
    void frame(const Box& box, QRgb colour);

private:
    void fillPixels(const QRect& rect, QRgb colour);

    QPainter& m_painter;
    QRgb* m_pixels = nullptr;  ///< Null if the painter is on something other than an image.
    qsizetype m_stride = 0;
    Vec2 m_origin;
    Vec2 m_size;
    float m_scale = 1;
    double m_ratio = 1;
};

}  // namespace broadscope::ui
