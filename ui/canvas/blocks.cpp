#include "ui/canvas/blocks.h"

#include <limits>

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

void Blocks::draw(const shapes::Collider& collider, const shapes::Transform& place, QRgb colour, Inside inside)
{
    for (std::size_t index = 0; index < collider.pieceCount(); ++index)
        drawPiece(collider.piece(index), place, colour, inside);
}

void Blocks::outline(const Shape& shape, const Box& box, QRgb colour)
{
    const std::size_t corners = shape.points.size();
    for (std::size_t index = shape.closed ? 0 : 1; index < corners; ++index)
        line(Shape::within(box, shape.points[(index + corners - 1) % corners]), Shape::within(box, shape.points[index]),
             colour);
}

void Blocks::line(Vec2 from, Vec2 to, QRgb colour)
{
    const std::array ends{shapes::Point::of(from), shapes::Point::of(to)};
    drawPiece({std::span(ends).first(from == to ? 1 : 2)}, {}, colour, Inside::Filled);
}

void Blocks::drawPiece(const shapes::Convex& piece, const shapes::Transform& place, QRgb colour, Inside inside)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    m_corners.clear();
    shapes::Point low{infinity, infinity};
    shapes::Point high = -low;
    double twiceArea = 0;
    for (const shapes::Point local : piece.points) {
        const shapes::Point corner = (place.toWorld(local) - shapes::Point::of(m_origin)) * m_scale;
        if (!m_corners.empty()) twiceArea += cross(m_corners.back() - m_corners.front(), corner - m_corners.front());
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
        m_corners.push_back(corner);
    }
    // A piece less than a pixel thick could lie between the centres of the pixels, and so not be drawn.
    const bool isThin = twiceArea <= 2 * std::max(high.x - low.x, high.y - low.y);
    const double radius = std::max(piece.radius * m_scale, isThin ? 0.51 : 0);
    const double top = std::max(0.0, std::ceil(low.y - radius - 0.5));
    const double bottom = std::min(m_size.y - 1.0, std::floor(high.y + radius - 0.5));
    if (!(top <= bottom && high.x + radius >= 0 && low.x - radius < m_size.x)) return;
    m_firstRow = static_cast<int>(top);
    m_runs.assign(static_cast<std::size_t>(bottom - top) + 1, {infinity, -infinity});
    findRuns(radius);

    for (std::size_t index = 0; index < m_runs.size(); ++index) {
        const int row = m_firstRow + static_cast<int>(index);
        const Run run = m_runs[index];
        if (inside == Inside::Filled || index == 0 || index + 1 == m_runs.size()) {
            fillRun(row, run, colour);
        } else {
            const Run above = m_runs[index - 1];
            const Run below = m_runs[index + 1];
            fillRun(row, {run.left, std::min(run.right, std::max({run.left, above.left, below.left}))}, colour);
            fillRun(row, {std::max(run.left, std::min({run.right - 1, above.right, below.right})), run.right}, colour);
        }
    }
}

/// Widens each row's run to every side of the piece, moved out by the radius, and to the circle round every corner.
void Blocks::findRuns(double radius)
{
    const double firstCentre = m_firstRow + 0.5;
    const auto widen = [&](double top, double bottom, auto runAt) {
        const double first = std::max(0.0, std::ceil(top - firstCentre));
        const double last = std::min(static_cast<double>(m_runs.size()) - 1, bottom - firstCentre);
        if (!(first <= last)) return;
        for (int index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
            Run& run = m_runs[static_cast<std::size_t>(index)];
            const Run more = runAt(firstCentre + index);
            run = {std::min(run.left, more.left), std::max(run.right, more.right)};
        }
    };
    shapes::Point from = m_corners.back();
    for (const shapes::Point to : m_corners) {
        if (radius > 0) {
            widen(to.y - radius, to.y + radius, [&](double y) {
                const double half = std::sqrt(std::max(0.0, radius * radius - (y - to.y) * (y - to.y)));
                return Run{to.x - half, to.x + half};
            });
        }
        const shapes::Point side = to - from;
        if (side.y != 0) {
            const shapes::Point start = radius > 0 ? from + shapes::outwardNormal(side) * radius : from;
            const double slope = side.x / side.y;
            widen(start.y + std::min(0.0, side.y), start.y + std::max(0.0, side.y), [&](double y) {
                const double x = start.x + (y - start.y) * slope;
                return Run{x, x};
            });
        }
        from = to;
    }
}

void Blocks::fillRun(int row, Run run, QRgb colour)
{
    // Half a pixel is added so that the conversions below round to the nearest pixel.
    const double left = run.left + 0.5;
    const double right = run.right + 0.5;
    if (!(left <= right && right >= 1 && left < m_size.x)) return;
    const int x = static_cast<int>(std::max(left, 0.0));
    const int width = std::max(1, static_cast<int>(std::min(right, double{m_size.x})) - x);
    if (m_pixels == nullptr || qAlpha(colour) < 255) return fillPixels({x, row, width, 1}, colour);
    std::fill_n(m_pixels + row * m_stride + x, width, colour);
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
