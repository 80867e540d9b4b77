#include "core/formats/tiled/tiled_library.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace broadscope {

std::optional<TileRef> GidMap::find(Gid gid, const TiledNode& user) const
{
    if (gid.number() == 0) return std::nullopt;
    const auto after = m_tilesets.upper_bound(gid.number());
    if (after == m_tilesets.begin())
        user.fail("uses the tile " + std::to_string(gid.number()) + ", which is in no tileset");
    return TileRef{std::prev(after)->second, gid.number() - std::prev(after)->first, gid};
}

GidMap TiledLibrary::gidMapOf(const TiledNode& owner)
{
    std::vector<TiledNode> references = owner.children("tileset", "tilesets");
    if (const auto single = owner.json() ? owner.child("tileset") : std::nullopt) references.push_back(*single);
    GidMap gidMap;
    for (const TiledNode& reference : references)
        gidMap.add(static_cast<std::uint32_t>(reference.integer("firstgid", 1, 0x0fffffff)), tilesetOf(reference));
    return gidMap;
}

TiledObject TiledLibrary::readObject(const TiledNode& node, const GidMap& gidMap)
{
    TiledObject object = readWithTemplate(node, gidMap);
    if (!object.tile) return object;
    const Tileset::Tile& tile = (*object.tile->tileset)[object.tile->id];
    if (object.className.empty()) object.className = tile.className;
    object.properties.inherit(tile.properties);
    object.size = {object.size.x != 0 ? object.size.x : tile.size.x, object.size.y != 0 ? object.size.y : tile.size.y};
    return object;
}

void TiledLibrary::open(const TiledNode& user, const std::string& source, const char* what,
                        const std::function<void(const TiledNode&)>& use)
{
    const std::filesystem::path path = resolveBeside(user.path(), source);
    const std::string named = std::string("the ") + what + ' ' + inQuotes(source);
    // The depth is limited too, because symbolic links can give one file endless names.
    constexpr std::size_t deepest = 16;
    if (std::ranges::find(m_opening, path) != m_opening.end() || m_opening.size() > deepest)
        user.fail(named + " leads back to itself, in a cycle");
    const Result<std::string> bytes = m_map.readNamed(path, m_read);
    if (!bytes) user.fail(fmt::format("{} {} (looked for {})", named, bytes.error().cause, path.string()));
    m_opening.push_back(path);
    use(TiledFile(*bytes, path).root());
    m_opening.pop_back();
}

Tileset& TiledLibrary::tilesetOf(const TiledNode& reference)
{
    const std::string source = reference.text("source");
    if (source.empty()) return readTileset(reference);
    Tileset*& known = m_external[resolveBeside(reference.path(), source)];
    if (known == nullptr)
        open(reference, source, "tileset", [&](const TiledNode& root) { known = &readTileset(root); });
    return *known;
}

Tileset& TiledLibrary::readTileset(const TiledNode& node)
{
    // The tileset is built before it is stored, because a shape's template may load another tileset meanwhile.
    Tileset tileset(node, [this](const TiledNode& shape) { return readWithTemplate(shape, {}); });
    return m_tilesets->emplace_back(std::move(tileset));
}

const TiledObject& TiledLibrary::templateOf(const TiledNode& instance)
{
    const std::string source = instance.text("template");
    const std::filesystem::path path = resolveBeside(instance.path(), source);
    if (m_templates.contains(path)) return m_templates[path];
    open(instance, source, "template", [&](const TiledNode& root) {
        const std::optional<TiledNode> object = root.child("object");
        if (!object) root.fail("is not a template: it has no object");
        TiledObject read = readWithTemplate(*object, gidMapOf(root));
        m_templates[path] = std::move(read);
    });
    return m_templates[path];
}

TiledObject TiledLibrary::readWithTemplate(const TiledNode& node, const GidMap& gidMap)
{
    TiledObject object = node.text("template").empty() ? TiledObject() : templateOf(node);
    object.overrideWith(node);
    if (const auto tile = gidMap.find({static_cast<std::uint32_t>(node.integer("gid", 0, 0xffffffff, 0))}, node))
        object.tile = tile;
    return object;
}

}  // namespace broadscope
