#pragma once

#include "core/formats/map/map.h"
#include "core/formats/tiled/tileset.h"

#include <deque>

namespace broadscope {

/// Which tileset each range of gids is in. A map has one numbering, and each template its own.
class GidMap {
public:
    void add(std::uint32_t firstGid, Tileset& tileset) { m_tilesets[firstGid] = &tileset; }

    /// Nothing for an empty cell. Fails at `user` if no tileset has it.
    [[nodiscard]] std::optional<TileRef> find(Gid gid, const TiledNode& user) const;

private:
    std::map<std::uint32_t, Tileset*> m_tilesets;
};

/// The tilesets and templates of some maps. Each file is read once.
class TiledLibrary {
public:
    TiledLibrary(Map& map, const FileReader& read) : m_map(map), m_read(read) {}

    /// Of a map or a template.
    GidMap gidMapOf(const TiledNode& owner);

    /// With its template, and then its tile, filled in.
    TiledObject readObject(const TiledNode& node, const GidMap& gidMap);

    /// Calls `use` with the root of the file that `source` names. `what` is its kind, for messages.
    void open(const TiledNode& user, const std::string& source, const char* what,
              const std::function<void(const TiledNode&)>& use);

    /// They must outlive whatever points to them.
    [[nodiscard]] const std::shared_ptr<std::deque<Tileset>>& tilesets() const { return m_tilesets; }

private:
    Tileset& tilesetOf(const TiledNode& reference);
    Tileset& readTileset(const TiledNode& node);
    const TiledObject& templateOf(const TiledNode& instance);
    TiledObject readWithTemplate(const TiledNode& node, const GidMap& gidMap);

    Map& m_map;
    const FileReader& m_read;
    std::shared_ptr<std::deque<Tileset>> m_tilesets = std::make_shared<std::deque<Tileset>>();
    std::map<std::filesystem::path, Tileset*> m_external;
    std::map<std::filesystem::path, TiledObject> m_templates;
    std::vector<std::filesystem::path> m_opening;
};

}  // namespace broadscope
