#include "ui/sharing/palette.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace broadscope::ui {
namespace {

/// The pixels whose channels agree in their top five bits.
struct Shade {
    QRgb colour = 0;
    qint64 votes = 0;
    qint64 pixels = 0;
    uchar entry = 0;  ///< The nearest colour in the palette.
    int error = std::numeric_limits<int>::max();

    /// `colour` ends as the majority's, if there is one, so that a flat area keeps its exact colour.
    void add(QRgb pixel)
    {
        if (votes == 0) colour = pixel;
        votes += pixel == colour ? 1 : -1;
        ++pixels;
    }

    /// The root lets a small mark of a colour of its own win against a large area that is nearly right.
    [[nodiscard]] double need() const { return std::sqrt(static_cast<double>(pixels)) * error; }
};

std::size_t shadeOf(QRgb pixel)
{
    return (pixel >> 9U & 0x7c00U) | (pixel >> 6U & 0x3e0U) | (pixel >> 3U & 0x1fU);
}

int squaredDistance(QRgb a, QRgb b)
{
    const auto squared = [](int value) { return value * value; };
    return squared(qRed(a) - qRed(b)) + squared(qGreen(a) - qGreen(b)) + squared(qBlue(a) - qBlue(b));
}

}  // namespace

QImage withPalette(const QImage& image)
{
    const QImage source = image.convertToFormat(QImage::Format_RGB32);
    const auto rowOf = [&](int y) {
        return std::span(reinterpret_cast<const QRgb*>(source.constScanLine(y)),
                         static_cast<std::size_t>(source.width()));
    };
    std::vector<Shade> shades(shadeOf(0xffffffU) + 1);
    for (int y = 0; y < source.height(); ++y) {
        for (const QRgb pixel : rowOf(y)) shades[shadeOf(pixel)].add(pixel);
    }
    std::vector<Shade*> used;
    for (Shade& shade : shades) {
        if (shade.pixels > 0) used.push_back(&shade);
    }

    // Each new colour is the shade that the palette so far serves worst.
    QList<QRgb> palette;
    while (palette.size() < std::min<qsizetype>(256, std::ssize(used))) {
        const QRgb chosen = std::ranges::max(used, {}, &Shade::need)->colour;
        for (Shade* shade : used) {
            const int error = squaredDistance(shade->colour, chosen);
            if (error >= shade->error) continue;
            shade->error = error;
            shade->entry = static_cast<uchar>(palette.size());
        }
        palette << chosen;
    }

    QImage result(source.size(), QImage::Format_Indexed8);
    result.setColorTable(palette);
    for (int y = 0; y < result.height(); ++y)
        std::ranges::transform(rowOf(y), result.scanLine(y), [&](QRgb pixel) { return shades[shadeOf(pixel)].entry; });
    return result;
}

}  // namespace broadscope::ui
