#include "ui/canvas/art_painter.h"

#include "ui/theme/wording.h"

#include <QFileInfo>

#include <map>

namespace broadscope::ui {
namespace {

constexpr double artOpacity = 0.4;

QTransform transformOf(const Affine& affine)
{
    return {affine.across.x, affine.across.y, affine.down.x, affine.down.y, affine.origin.x, affine.origin.y};
}

QRectF asRect(const Box& box)
{
    return {box.x, box.y, box.width, box.height};
}

}  // namespace

std::shared_ptr<ArtPainter> ArtPainter::of(const std::shared_ptr<const Art>& art)
{
    auto painter = art ? std::make_shared<ArtPainter>(art) : nullptr;
    return painter && !painter->m_placed.empty() ? painter : nullptr;
}

ArtPainter::ArtPainter(std::shared_ptr<const Art> art) : m_art(std::move(art))
{
    std::map<std::filesystem::path, QImage> images;
    for (const auto& [path, part] : m_art->sprites) {
        const auto [image, isNew] = images.try_emplace(path);
        if (isNew && QFileInfo(qPath(path)).isFile())
            image->second = QImage(qPath(path)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        const QRect within = (asRect(part) & QRectF(image->second.rect())).toRect();
        m_sprites.push_back(within.isEmpty() ? QImage() : image->second.copy(within));
    }
    for (std::size_t tile = 0; tile < m_art->tiles.size(); ++tile) {
        const QImage& sprite = m_sprites[m_art->tiles[tile].sprite];
        if (sprite.isNull()) continue;
        const Box box = MapShape::rectangle({static_cast<double>(sprite.width()), static_cast<double>(sprite.height())})
                            .placedBy(m_art->tiles[tile].place)
                            .box;
        m_extent = m_placed.empty() ? box : united(m_extent, box);
        m_placed.push_back({box, tile});
    }
}

void ArtPainter::paint(QPainter& painter, const Camera& camera)
{
    const double ratio = painter.device()->devicePixelRatio();
    const QPointF origin = camera.toScreen(Vec2{}) * ratio;
    const QTransform toScreen(camera.zoom() * ratio, 0, 0, camera.zoom() * ratio, origin.x(), origin.y());
    const QSize size = (camera.viewport().size() * ratio).toSize();
    if (m_view.size() != size || m_viewTransform != toScreen) {
        m_view = QImage(size, QImage::Format_ARGB32_Premultiplied);
        if (m_view.isNull()) return;
        m_view.fill(Qt::transparent);
        m_viewTransform = toScreen;
        QPainter viewPainter(&m_view);
        paintView(viewPainter, toScreen, camera.visible());
    }
    painter.setOpacity(artOpacity);
    painter.drawImage(camera.viewport(), m_view);
}

void ArtPainter::paintTiles(QPainter& painter, const QTransform& toScreen, const Box& area) const
{
    for (const Placed& placed : m_placed) {
        if (!overlaps(placed.box, area)) continue;
        const Art::Tile& tile = m_art->tiles[placed.tile];
        painter.setTransform(transformOf(tile.place) * toScreen);
        painter.drawImage(0, 0, m_sprites[tile.sprite]);
    }
}

void ArtPainter::paintView(QPainter& painter, const QTransform& toScreen, const Box& visible)
{
    constexpr std::ptrdiff_t mostOneByOne = 6000;
    constexpr double longestOverview = 4096;
    if (std::ranges::count_if(m_placed, [&](const Placed& placed) { return overlaps(placed.box, visible); }) <=
        mostOneByOne)
        return paintTiles(painter, toScreen, visible);
    if (m_overview.isNull()) {
        const double scale = std::min(1.0, longestOverview / std::max({1.0F, m_extent.width, m_extent.height}));
        m_overview =
            QImage((asRect(m_extent).size() * scale).toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
        m_overview.fill(Qt::transparent);
        QPainter overviewPainter(&m_overview);
        paintTiles(overviewPainter, QTransform::fromScale(scale, scale).translate(-m_extent.x, -m_extent.y), m_extent);
    }
    painter.setTransform(toScreen);
    painter.drawImage(asRect(m_extent), m_overview);
}

}  // namespace broadscope::ui
