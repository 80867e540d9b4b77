#include "ui/canvas/blocks.h"

namespace broadscope::ui {

Blocks::Blocks(const Painting& painting) : m_painter(painting.painter), m_origin(painting.camera.toWorld({}))
{
    QSizeF size = painting.camera.viewport().size();

    auto* image = dynamic_cast<QImage*>(m_painter.device());
    if (image != nullptr && image->format() == QImage::Format_RGB32 && m_painter.worldTransform().isIdentity() &&
        !m_painter.hasClipping()) {
        m_pixels = reinterpret_cast<QRgb*>(image->bits());
        m_stride = image->bytesPerLine() / qsizetype{sizeof(QRgb)};
        size = image->size();
        m_ratio = image->devicePixelRatio();
    }
    m_size = {static_cast<float>(size.width()), static_cast<float>(size.height())};
    m_scale = static_cast<float>(painting.camera.zoom() * m_ratio);
}

void Blocks::fillOnScreen(const QRectF& rect, QRgb colour)
{
    const QRect pixels =
        (QRectF(rect.topLeft() * m_ratio, rect.size() * m_ratio) & QRectF(0, 0, m_size.x, m_size.y)).toRect() &
        QRect(0, 0, qRound(m_size.x), qRound(m_size.y));
    if (!pixels.isEmpty()) fillPixels(pixels, colour);
}

void Blocks::frame(const Box& box, QRgb colour)
{
    fill({box.x, box.y, box.width, 0}, colour);
    fill({box.x, box.bottom(), box.width, 0}, colour);
    fill({box.x, box.y, 0, box.height}, colour);
    fill({box.right(), box.y, 0, box.height}, colour);
}

void Blocks::fillPixels(const QRect& rect, QRgb colour)
{

    if (m_pixels == nullptr) return m_painter.fillRect(rect, QColor::fromRgba(colour));
    const auto opacity = static_cast<QRgb>(qAlpha(colour) + qAlpha(colour) / 128);
    if (opacity == 256) {
        for (int y = rect.top(); y <= rect.bottom(); ++y)
            std::fill_n(m_pixels + y * m_stride + rect.left(), rect.width(), colour);
        return;
    }
    // Red and blue are blended in one multiplication, and green in another.
    const QRgb redAndBlue = (colour & 0xff00ffU) * opacity;
    const QRgb green = (colour & 0xff00U) * opacity;
    for (int y = rect.top(); y <= rect.bottom(); ++y) {
        for (QRgb& pixel : std::span(m_pixels + y * m_stride + rect.left(), static_cast<std::size_t>(rect.width()))) {
            pixel = 0xff000000U | (((pixel & 0xff00ffU) * (256 - opacity) + redAndBlue) >> 8U & 0xff00ffU) |
                    (((pixel & 0xff00U) * (256 - opacity) + green) >> 8U & 0xff00U);
        }
    }
}

}  // namespace broadscope::ui
