#include "ui/canvas/art_painter.h"

#include "core/frame/frame.h"
#include "ui/canvas/picking.h"

#include <map>

namespace broadscope::ui {
namespace {

QTransform transformOf(const Affine& affine)
{
    return {affine.across.x, affine.across.y, affine.down.x, affine.down.y, affine.origin.x, affine.origin.y};
}

QRectF asRect(const Box& box)
{
    return {box.x, box.y, box.width, box.height};
}

QTransform screenTransform(const Camera& camera, double ratio)
{
    const QPointF origin = camera.toScreen(Vec2{}) * ratio;
    return {camera.zoom() * ratio, 0, 0, camera.zoom() * ratio, origin.x(), origin.y()};
}

/// Stretches an upright image so that its edges fall on whole pixels. Otherwise gaps show between small tiles.
QTransform snappedToPixels(const QTransform& toScreen, const QRectF& image)
{
    const QRectF exact = toScreen.mapRect(image);
    const QRectF snapped(exact.topLeft().toPoint(), exact.bottomRight().toPoint());
    if (toScreen.type() > QTransform::TxScale || snapped.isEmpty()) return toScreen;
    return toScreen * QTransform::fromTranslate(snapped.x(), snapped.y())
                          .scale(snapped.width() / exact.width(), snapped.height() / exact.height())
                          .translate(-exact.x(), -exact.y());
}

/// Returns the transform that takes an object from where the map has it to where it is on a frame.
QTransform displacementOf(const Art::Owner& home, const Frame& frame, Slot slot)
{
    if (home.pose && frame.trueShapeIn(slot) != nullptr) {
        const shapes::Pose now = frame.poses[slot].now;
        if (now == *home.pose) return {};
        return QTransform::fromTranslate(now.at.x, now.at.y)
            .rotate(now.angle - home.pose->angle)
            .translate(-home.pose->at.x, -home.pose->at.y);
    }
    const Box& box = frame.objects[slot].box;
    if (box == home.box) return {};
    const auto stretch = [](float now, float before) { return now > 0 && before > 0 ? now / before : 1.0F; };
    return QTransform::fromTranslate(box.x, box.y)
        .scale(stretch(box.width, home.box.width), stretch(box.height, home.box.height))
        .translate(-home.box.x, -home.box.y);
}

}  // namespace

std::shared_ptr<ArtPainter> ArtPainter::of(const std::shared_ptr<const Art>& art, QStringList* problems)
{
    auto painter = art ? std::make_shared<ArtPainter>(art) : nullptr;
    if (painter && problems != nullptr) *problems << painter->m_images.problems;
    return painter && !painter->m_placed.empty() ? painter : nullptr;
}

ArtPainter::ArtPainter(std::shared_ptr<const Art> art)
    : m_art(std::move(art)), m_images(*m_art), m_placedOfOwner(m_art->owners.size()),
      m_hiddenLayers(m_art->layers.size())
{
    std::map<std::pair<std::size_t, std::uint32_t>, std::size_t> tinted;
    for (std::size_t index = 0; index < m_art->tiles.size(); ++index) {
        const Art::Tile& tile = m_art->tiles[index];
        const QSizeF size = m_images.sprites[tile.sprite].size();
        if (size.isEmpty()) continue;
        const Point whole{size.width(), size.height()};
        const Point corner = m_art->sprites[tile.sprite].centred ? whole * -0.5 : Point{};
        const Box box = MapShape::rectangle(whole).placedBy(tile.place * Affine::translation(corner)).box;
        m_extent = m_placed.empty() ? box : united(m_extent, box);
        if (tile.owner) m_placedOfOwner[*tile.owner].push_back(m_placed.size());
        m_placed.push_back({box, index, imageFor(tile, tinted)});
    }
}

/// Returns the index of a tile's image. On a tinted layer that is a copy, which is made once.
std::size_t ArtPainter::imageFor(const Art::Tile& tile,
                                 std::map<std::pair<std::size_t, std::uint32_t>, std::size_t>& tinted)
{
    const std::optional<Colour>& tint = m_art->layers[tile.layer].tint;
    if (!tint) return tile.sprite;
    const auto [known, isNew] = tinted.try_emplace({tile.sprite, tile.layer}, m_images.sprites.size());
    if (!isNew) return known->second;
    QImage image = m_images.sprites[tile.sprite].copy();
    {
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_Multiply);
        painter.fillRect(image.rect(), QColor(tint->red, tint->green, tint->blue));
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.drawImage(0, 0, m_images.sprites[tile.sprite]);
    }
    m_images.sprites.push_back(std::move(image));
    return known->second;
}

void ArtPainter::bindTo(const Level& level)
{
    m_ownerOfKey.clear();
    // The maps of a Tiled world can use the same numbers, and their objects then come in the same order.
    std::map<std::pair<std::string_view, decltype(Source::item)>, std::vector<std::uint32_t>> waiting;
    for (std::size_t owner = m_art->owners.size(); owner-- > 0;) {
        if (const std::optional<Source>& source = m_art->owners[owner].source;
            source && !m_placedOfOwner[owner].empty())
            waiting[{source->layer, source->item}].push_back(static_cast<std::uint32_t>(owner));
    }
    if (waiting.empty()) return;
    m_ownerOfKey.resize(level.keysUsed);
    for (const LevelObject& object : level.objects) {
        if (!object.source || std::holds_alternative<Source::Cell>(object.source->item)) continue;
        const auto found = waiting.find({object.source->layer, object.source->item});
        if (found == waiting.end() || found->second.empty()) continue;
        m_ownerOfKey[indexOf(object.key)] = found->second.back();
        found->second.pop_back();
    }
}

void ArtPainter::paint(QPainter& painter, const Camera& camera, const Frame& frame)
{
    hideLayers(frame.setup->hiddenLayers);
    std::vector<bool> away;
    away.reserve(m_art->owners.size());
    for (const Art::Owner& owner : m_art->owners) away.push_back(owner.source.has_value());
    std::vector<std::pair<std::uint32_t, QTransform>> moved;
    for (Slot slot = 0; slot < frame.objects.size() && !m_ownerOfKey.empty(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!hasSprite(object.identity.key) || !object.active || !isShown(frame, object)) continue;
        const std::uint32_t owner = m_ownerOfKey[indexOf(object.identity.key)].value_or(0);
        const QTransform displacement = displacementOf(m_art->owners[owner], frame, slot);
        away[owner] = !displacement.isIdentity();
        if (away[owner]) moved.emplace_back(owner, displacement);
    }

    const double ratio = painter.device()->devicePixelRatio();
    const QTransform toScreen = screenTransform(camera, ratio);
    const QSize size = (camera.viewport().size() * ratio).toSize();
    if (m_view.size() != size || m_viewTransform != toScreen || m_awayInView != away) {
        m_view = QImage(size, QImage::Format_ARGB32_Premultiplied);
        if (m_view.isNull()) return;
        m_view.fill(Qt::transparent);
        m_viewTransform = toScreen;
        m_awayInView = away;
        QPainter viewPainter(&m_view);
        paintView(viewPainter, toScreen, camera.visible(), frame.setup->space.bounds, away);
    }
    painter.drawImage(camera.viewport(), m_view);
    for (const auto& [owner, displacement] : moved) {
        for (const std::size_t placed : m_placedOfOwner[owner])
            paintTile(painter, m_placed[placed], displacement * screenTransform(camera, 1));
    }
}

void ArtPainter::paintMap(QPainter& painter, const Camera& camera, const Setup& setup)
{
    hideLayers(setup.hiddenLayers);
    painter.save();
    paintView(painter, screenTransform(camera, 1), camera.visible(), setup.space.bounds,
              std::vector<bool>(m_art->owners.size()));
    painter.restore();
}

void ArtPainter::hideLayers(const std::set<std::string>& names)
{
    std::vector<bool> hidden;
    hidden.reserve(m_art->layers.size());
    for (const Art::Layer& layer : m_art->layers) hidden.push_back(names.contains(layer.name));
    if (hidden == m_hiddenLayers) return;
    m_hiddenLayers = std::move(hidden);
    m_view = m_overview = {};
}

void ArtPainter::paintTile(QPainter& painter, const Placed& placed, const QTransform& toScreen) const
{
    const Art::Tile& tile = m_art->tiles[placed.tile];
    if (m_hiddenLayers[tile.layer]) return;
    const QImage& image = m_images.sprites[placed.image];
    const QPointF corner = m_art->sprites[tile.sprite].centred ? -QRectF(image.rect()).center() : QPointF();
    const QTransform whole = snappedToPixels(transformOf(tile.place) * toScreen, {corner, image.size()});
    painter.setTransform(whole);
    painter.setOpacity(tile.opacity * m_art->layers[tile.layer].opacity);
    // Pixel art stays sharp when it is enlarged.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, std::abs(whole.determinant()) < 0.9);
    painter.drawImage(corner, image);
}

void ArtPainter::paintTiles(QPainter& painter, const QTransform& toScreen, const Box& area, Tiles which,
                            const std::vector<bool>& away) const
{
    const Vec2 scroll = which == Tiles::Unowned ? Vec2{} : area.centre() - m_art->parallaxOrigin;
    for (const Placed& placed : m_placed) {
        const Art::Tile& tile = m_art->tiles[placed.tile];
        if (tile.owner ? which == Tiles::Unowned || away[*tile.owner] : which == Tiles::Owned) continue;
        const Vec2 parallax = m_art->layers[tile.layer].parallax;
        const Vec2 shift{scroll.x * (1 - parallax.x), scroll.y * (1 - parallax.y)};
        if (overlaps(placed.box.movedBy(shift), area))
            paintTile(painter, placed, QTransform::fromTranslate(shift.x, shift.y) * toScreen);
    }
}

void ArtPainter::paintView(QPainter& painter, const QTransform& toScreen, const Box& visible, const Box& world,
                           const std::vector<bool>& away)
{
    constexpr std::ptrdiff_t mostOneByOne = 12'000;
    constexpr double longestOverview = 4096;
    if (const std::optional<Colour>& colour = m_art->background; colour && overlaps(world, visible))
        painter.fillRect(toScreen.mapRect(asRect(intersection(world, visible))),
                         QColor(colour->red, colour->green, colour->blue));
    if (std::ranges::count_if(m_placed, [&](const Placed& placed) { return overlaps(placed.box, visible); }) <=
        mostOneByOne)
        return paintTiles(painter, toScreen, visible, Tiles::All, away);
    if (m_overview.isNull()) {
        const double scale = std::min(1.0, longestOverview / std::max({1.0F, m_extent.width, m_extent.height}));
        m_overview =
            QImage((asRect(m_extent).size() * scale).toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
        m_overview.fill(Qt::transparent);
        QPainter overviewPainter(&m_overview);
        paintTiles(overviewPainter, QTransform::fromScale(scale, scale).translate(-m_extent.x, -m_extent.y), m_extent,
                   Tiles::Unowned, away);
    }
    painter.setTransform(toScreen);
    painter.drawImage(asRect(m_extent), m_overview);
    paintTiles(painter, toScreen, visible, Tiles::Owned, away);
}

}  // namespace broadscope::ui
