#include "ui/canvas/sprite_images.h"

#include "core/base/text.h"
#include "ui/theme/wording.h"

#include <QFileInfo>
#include <QImageReader>

#include <map>

namespace broadscope::ui {
namespace {

/// Returns the image, or else why there is none.
std::variant<QImage, QString> readImage(const QString& path)
{
    if (!QFileInfo(path).isFile()) return QObject::tr("there is no such file");
    QImageReader reader(path);
    const QSize size = reader.size();
    constexpr qint64 pixelsInAMegabyte = 1024 * 1024 / 4;
    if (qint64{size.width()} * size.height() > QImageReader::allocationLimit() * pixelsInAMegabyte)
        return QObject::tr("it is too large to load: %1 by %2 pixels take more than %3 MB")
            .arg(figure(static_cast<std::uint64_t>(size.width())), figure(static_cast<std::uint64_t>(size.height())))
            .arg(QImageReader::allocationLimit());
    const QImage image = reader.read();
    if (image.isNull()) return QObject::tr("it cannot be read as an image");
    return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QImage cutOut(const QImage& whole, const Art::Sprite& sprite)
{
    const Box& box = sprite.part;
    QRectF part = box.width > 0 && box.height > 0 ? QRectF(box.x, box.y, box.width, box.height) : QRectF(whole.rect());
    const QSizeF frame(part.width() / sprite.columns, part.height() / sprite.rows);
    const std::uint32_t row = sprite.frame / sprite.columns;
    part = {part.topLeft() + QPointF(sprite.frame % sprite.columns * frame.width(), row * frame.height()), frame};
    const QRect within = (part & QRectF(whole.rect())).toRect();
    if (within.isEmpty()) return {};
    QImage image = within == whole.rect() ? whole : whole.copy(within);
    if (!sprite.transparent) return image;
    const QRgb key = qRgb(sprite.transparent->red, sprite.transparent->green, sprite.transparent->blue);
    for (int y = 0; y < image.height(); ++y)
        std::ranges::replace(
            std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), static_cast<std::size_t>(image.width())), key,
            QRgb{0});
    return image;
}

}  // namespace

SpriteImages::SpriteImages(const Art& art) : sprites(art.sprites.size())
{
    // Each file is read once, and only one is held at a time.
    std::map<std::filesystem::path, std::vector<std::size_t>> byFile;
    for (std::size_t sprite = 0; sprite < art.sprites.size(); ++sprite)
        byFile[art.sprites[sprite].image].push_back(sprite);
    std::map<QString, std::vector<std::string>> failures;
    for (const auto& [path, users] : byFile) {
        const std::variant<QImage, QString> read = readImage(qPath(path));
        if (const auto* why = std::get_if<QString>(&read)) {
            failures[*why].push_back(path.filename().string());
            continue;
        }
        for (const std::size_t sprite : users) sprites[sprite] = cutOut(std::get<QImage>(read), art.sprites[sprite]);
    }
    for (const auto& [why, files] : failures) {
        const QString others = files.size() > 1
                                   ? QObject::tr(". The same goes for %1").arg(qs(counted(files.size() - 1, "other")))
                                   : QString();
        problems
            << QObject::tr("the image %1 is not drawn, because %2%3").arg(qs(inQuotes(files.front())), why, others);
    }
}

}  // namespace broadscope::ui
