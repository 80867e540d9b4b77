#pragma once

#include "core/formats/map/map.h"
#include "core/formats/tiled/tileset.h"

#include <deque>

namespace broadscope {

/// Maps each range of global tile ids to its tileset. A map has one, and each template has its own.
class GidMap {
public:
    void add(std::uint32_t firstGid, Tileset& tileset) { m_tilesets[firstGid] = &tileset; }

    /// Returns the tile for an id, or nothing for an empty cell. Reports an error at `user` if no tileset has the id.
    [[nodiscard]] std::optional<TileRef> find(Gid gid, const TiledNode& user) const;

private:
    std::map<std::uint32_t, Tileset*> m_tilesets;
};

/// Loads and caches the tilesets and templates that maps refer to. Each file is read once.
class TiledLibrary {
public:
    TiledLibrary(Map& map, const FileReader& read) : m_map(map), m_read(read) {}

    /// Loads the tilesets of a map or a template, and returns their id ranges.
    GidMap gidMapOf(const TiledNode& owner);

    /// Reads an object. Values that it lacks come from its template, and then from its tile.
    TiledObject readObject(const TiledNode& node, const GidMap& gidMap);

    /// Calls `use` with the root of the file that `source` names. `what` is its kind, for messages.
    void open(const TiledNode& user, const std::string& source, const char* what,
              const std::function<void(const TiledNode&)>& use);

    /// Returns the loaded tilesets. Keep the pointer for as long as anything refers to one of them.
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
