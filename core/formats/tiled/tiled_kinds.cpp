#include "core/formats/tiled/tiled_kinds.h"

#include "core/formats/map/vocabulary.h"

namespace broadscope {
namespace {

std::string withMark(const std::string& name, std::string_view mark)
{
    return name + (name.empty() || mark.empty() ? "" : ", ") + std::string(mark);
}

std::string_view markOf(std::optional<bool> saysSolid)
{
    if (!saysSolid) return "";
    return *saysSolid ? "marked solid" : "marked not solid";
}

KindFacts factsOf(const std::string& className, const Properties& properties, const TiledLayer& layer)
{
    const std::optional<TypeRole> role = properties.statedRole();
    return {.className = className,
            .group = layer.group,
            .saysSolid = properties.saysSolid(),
            .layerSaysSolid = layer.saysSolid,
            .statedRole = role ? role : layer.statedRole,
            .scrolls = layer.look.parallax != Vec2{1, 1}};
}

std::string_view markOfRole(const KindFacts& facts, const TiledLayer& layer)
{
    return facts.statedRole && facts.statedRole != layer.statedRole ? nameOf(*facts.statedRole) : "";
}

}  // namespace

TiledLayer TiledLayer::enter(const TiledNode& node) const
{
    const Properties properties(node);
    const auto factor = [&](const char* key) {
        return static_cast<float>(std::clamp(node.number(key, 1), -100.0, 100.0));
    };
    TiledLayer inner = *this;
    inner.name = inner.look.name = node.text("name");
    for (const std::string& words : {name, node.text("class")}) {
        if (meaningOf(words) != Meaning::None) inner.group = words;
    }
    inner.offset = {offset.x + node.number("offsetx"), offset.y + node.number("offsety")};
    inner.visible = visible && node.flag("visible", true);
    if (const std::optional<bool> own = properties.saysSolid()) inner.saysSolid = own;
    if (const std::optional<TypeRole> own = properties.statedRole()) inner.statedRole = own;
    if (const std::optional<Colour> own = tiledColour(node.text("tintcolor"))) inner.look.tint = own;
    inner.look.opacity *= std::clamp(factor("opacity"), 0.0F, 1.0F);
    inner.look.parallax = {std::clamp(look.parallax.x * factor("parallaxx"), -100.0F, 100.0F),
                           std::clamp(look.parallax.y * factor("parallaxy"), -100.0F, 100.0F)};
    ++inner.depth;
    return inner;
}

std::uint32_t TiledKinds::of(const Tileset::Tile& tile, const TiledLayer& layer)
{
    KindFacts facts = factsOf(tile.className, tile.properties, layer);
    facts.hasShapes = !tile.shapes.empty();
    const std::string plain =
        withMark(tile.className, facts.saysSolid || !facts.hasShapes ? markOf(facts.saysSolid) : "with shapes");
    const std::string ofLayer = layer.name.empty() ? "tiles" : layer.name;
    return m_map.kindOf({.usual = {.layer = layer.name,
                                   .name = withMark(plain, markOfRole(facts, layer)),
                                   .cells = true,
                                   .type = tile.className.empty() ? ofLayer : tile.className},
                         .facts = facts,
                         .broaderName = plain});
}

std::uint32_t TiledKinds::of(const TiledObject& object, const Map::Entity& entity, const TiledLayer& layer)
{
    KindFacts facts = factsOf(object.className, object.properties, layer);
    const std::string counting = nameThatCounts(object, layer);
    facts.objectName = object.className.empty() ? counting : withoutNumber(object.name);
    facts.hasSprite = object.tile.has_value();
    facts.hasShapes = !entity.tileShapes.empty();
    facts.isPoint = entity.piece.box.size() == Vec2{};
    facts.isLoose = object.properties.saysLoose();
    if (!entity.source.leadsTo.empty() && !facts.statedRole &&
        meaningOf(object.className + ' ' + object.name) != Meaning::Goal)
        facts.statedRole = TypeRole::Door;

    const std::string_view mark = facts.isLoose ? "loose" : markOf(facts.saysSolid);
    const bool standsOut = object.className.empty() && mark.empty() && facts.hasShapes;
    std::string type = object.className;
    if (!counting.empty() && meaningOf(counting) != Meaning::None) type = counting;
    if (type.empty()) type = (layer.name.empty() ? "objects" : layer.name) + (facts.isLoose ? " loose" : "");
    const std::string name = withMark(withMark(withMark(object.className, counting), standsOut ? "with shapes" : mark),
                                      markOfRole(facts, layer));
    return m_map.kindOf(
        {.usual = {.layer = layer.name, .name = name, .type = type}, .facts = facts, .broaderName = object.className});
}

/// Returns an object's name if that makes it a kind of its own: it has no class, or it is the player among others of
/// its class.
std::string TiledKinds::nameThatCounts(const TiledObject& object, const TiledLayer& layer)
{
    std::string name = withoutNumber(object.name);
    const Meaning meaning = meaningOf(name);
    if (!object.className.empty()) {
        const bool isPlayer = meaning == Meaning::Player || meaning == Meaning::Start;
        return isPlayer && !m_map.exportedFrom && meaningOf(object.className) == Meaning::None ? name : "";
    }
    // Where every object has a name of its own, the names are no kinds.
    constexpr std::size_t mostNames = 32;
    std::set<std::string>& names = m_namesOnLayers[layer.name];
    if (names.size() < (meaning == Meaning::None ? mostNames : 2 * mostNames)) names.insert(name);
    return names.contains(name) || meaning == Meaning::Player || meaning == Meaning::Start ? name : "";
}

}  // namespace broadscope
