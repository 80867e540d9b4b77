#include "core/formats/ldtk/ldtk_art.h"

namespace broadscope {
namespace {

float numberOr(const std::optional<Field>& object, std::string_view key, float absent)
{
    const std::optional<Field> member = object ? object->find(key) : std::nullopt;
    return member ? member->number() : absent;
}

Affine scaledTo(Vec2 corner, Vec2 scale)
{
    return Affine::translation(Point::of(corner)) * Affine::scale(scale.x, scale.y);
}

}  // namespace

void LdtkArt::drawBackground(const Field& level)
{
    Art& art = *m_map.art;
    if (const auto colour = level.find("__bgColor")) art.background = Colour::fromText(colour->text());
    const std::optional<Field> image = level.find("bgRelPath");
    const std::optional<Field> place = level.find("__bgPos");
    if (!image || !place) return;
    art.tiles.push_back({art.addSprite({resolveBeside(m_map.path, image->text()), (*place)["cropRect"].box()}),
                         scaledTo((*place)["topLeftPx"].point(), (*place)["scale"].point()),
                         art.addLayer({"Background image"})});
}

void LdtkArt::addLayer(const Field& layer)
{
    m_map.art->addLayer({layer["__identifier"].text(), numberOr(layer, "__opacity", 1)});
}

void LdtkArt::drawOn(const Field& layer, std::uint32_t index)
{
    const std::optional<Field> visible = layer.find("visible");
    m_visible = !visible || visible->flag();
    m_layer = index;
}

std::optional<std::size_t> LdtkArt::spriteOf(const Field& tileset, const Box& part)
{
    const std::optional<Field> image = tileset.find("relPath");
    if (!image) return std::nullopt;
    const auto [sprite, isNew] = m_sprites.try_emplace({image->text(), {part.x, part.y, part.width, part.height}});
    if (isNew) sprite->second = m_map.art->addSprite({resolveBeside(m_map.path, image->text()), part});
    return sprite->second;
}

void LdtkArt::drawTile(const Field& tile, std::size_t sprite, Vec2 corner)
{
    if (!m_visible) return;
    Art& art = *m_map.art;
    const Vec2 half = art.sprites[sprite].part.size() / 2;
    const std::int64_t flips = tile.find("f") ? ldtkInteger(tile["f"]) : 0;
    const Vec2 mirror{flips % 2 == 1 ? -1.0F : 1.0F, flips / 2 % 2 == 1 ? -1.0F : 1.0F};
    art.tiles.push_back({sprite,
                         scaledTo(corner + half, mirror) * Affine::translation(Point::of(-half)),
                         m_layer,
                         {},
                         numberOr(tile, "a", 1)});
}

std::optional<std::uint32_t> LdtkArt::drawEntity(const Field& entity, const std::optional<Field>& definition,
                                                 const Box& frame, Vec2 pivot)
{
    const std::optional<Field> tile = entity.find("__tile");
    const std::optional<Field> tileset = tile ? m_definitions.find("tilesets", tile->find("tilesetUid")) : std::nullopt;
    if (!m_visible || !tileset) return std::nullopt;
    const std::optional<Field> oldPart = tile->find("srcRect");
    const Box part =
        oldPart ? oldPart->box()
                : Box{numberOr(tile, "x", 0), numberOr(tile, "y", 0), numberOr(tile, "w", 0), numberOr(tile, "h", 0)};
    const std::optional<std::size_t> sprite =
        part.width >= 1 && part.height >= 1 ? spriteOf(*tileset, part) : std::nullopt;
    if (!sprite) return std::nullopt;

    const std::optional<Field> modeField = definition ? definition->find("tileRenderMode") : std::nullopt;
    const std::string mode = modeField ? modeField->text() : "FitInside";
    Vec2 scale{frame.width / part.width, frame.height / part.height};
    if (mode == "FitInside") scale.x = scale.y = std::min(scale.x, scale.y);
    if (mode.starts_with("FullSize")) scale = {1, 1};
    const Vec2 spare{frame.width - part.width * scale.x, frame.height - part.height * scale.y};
    Art& art = *m_map.art;
    const std::uint32_t owner = art.addOwner();
    art.tiles.push_back({*sprite, scaledTo(frame.position() + Vec2{spare.x * pivot.x, spare.y * pivot.y}, scale),
                         m_layer, owner, numberOr(definition, "tileOpacity", 1)});
    return owner;
}

}  // namespace broadscope
