#include "ui/sharing/gif_encoder.h"

#include "ui/sharing/palette.h"

#include <gif_lib.h>

namespace broadscope::ui {
namespace {

constexpr int gifColours = 256;
/// Browsers show a frame for a tenth of a second if it asks for less than this many hundredths.
constexpr int shortestGifDelay = 2;

int writeToSink(GifFileType* file, const GifByteType* bytes, int count)
{
    const ByteSink& sink = *static_cast<const ByteSink*>(file->UserData);
    return sink({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)}) ? count : 0;
}

bool putLoopingExtension(GifFileType* file)
{
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(file, application.size(), application.data()) == GIF_OK &&
           EGifPutExtensionBlock(file, forEver.size(), forEver.data()) == GIF_OK &&
           EGifPutExtensionTrailer(file) == GIF_OK;
}

}  // namespace

void GifEncoder::Closer::operator()(GifFileType* file) const
{
    EGifCloseFile(file, nullptr);
}

GifEncoder::GifEncoder(QSize size, ByteSink sink)
    : m_sink(std::move(sink)), m_file(EGifOpen(&m_sink, writeToSink, nullptr))
{
    if (!m_file) return;
    EGifSetGifVersion(m_file.get(), true);
    if (EGifPutScreenDesc(m_file.get(), size.width(), size.height(), 8, 0, nullptr) != GIF_OK ||
        !putLoopingExtension(m_file.get()))
        m_file.reset();
}

bool GifEncoder::add(const QImage& image)
{
    if (!m_file || image.isNull()) return false;
    const QRect part = changedPartOf(image);
    const QImage indexed = withPalette(image.copy(part));
    if (indexed.isNull()) return false;
    std::vector<GifByteType> indices;
    for (int y = 0; y < indexed.height(); ++y)
        indices.insert(indices.end(), indexed.constScanLine(y), indexed.constScanLine(y) + indexed.width());
    std::array<GifColorType, gifColours> palette{};
    std::ranges::transform(indexed.colorTable(), palette.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });

    const ColorMapObject colours{gifColours, 8, false, palette.data()};
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, shortestGifDelay, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    m_last = image;
    return EGifPutExtension(m_file.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
           EGifPutImageDesc(m_file.get(), part.x(), part.y(), part.width(), part.height(), false, &colours) == GIF_OK &&
           EGifPutLine(m_file.get(), indices.data(), static_cast<int>(indices.size())) == GIF_OK;
}

/// Returns the part that differs from the last frame. A frame needs at least one pixel.
QRect GifEncoder::changedPartOf(const QImage& image) const
{
    if (m_last.isNull()) return image.rect();
    QRect changed;
    const auto width = static_cast<std::size_t>(image.width());
    for (int y = 0; y < image.height(); ++y) {
        const std::span now(reinterpret_cast<const QRgb*>(image.constScanLine(y)), width);
        const std::span before(reinterpret_cast<const QRgb*>(m_last.constScanLine(y)), width);
        const auto first = std::mismatch(now.begin(), now.end(), before.begin()).first - now.begin();
        if (first == image.width()) continue;
        const auto end = now.rend() - std::mismatch(now.rbegin(), now.rend(), before.rbegin()).first;
        changed |= QRect(static_cast<int>(first), y, static_cast<int>(end - first), 1);
    }
    return changed.isNull() ? QRect(0, 0, 1, 1) : changed;
}

}  // namespace broadscope::ui
