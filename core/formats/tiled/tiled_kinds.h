#pragma once

#include "core/formats/map/map.h"
#include "core/formats/tiled/tileset.h"

#include <set>

namespace broadscope {

/// A layer's settings, combined with those that it inherits from its groups.
struct TiledLayer {
    std::string name;
    std::string group;  ///< Its class, or else the name of the nearest group that means something.
    Point offset;
    bool visible = true;
    std::optional<bool> saysSolid;
    std::optional<TypeRole> statedRole;
    Art::Layer look;
    std::size_t depth = 0;

    /// Returns the settings of a layer or a group in this one.
    [[nodiscard]] TiledLayer enter(const TiledNode& node) const;
};

/// Sorts a Tiled map's tiles and objects into kinds, by their classes, their names and what their properties say.
class TiledKinds {
public:
    explicit TiledKinds(Map& map) : m_map(map) {}

    std::uint32_t of(const Tileset::Tile& tile, const TiledLayer& layer);
    std::uint32_t of(const TiledObject& object, const Map::Entity& entity, const TiledLayer& layer);

private:
    [[nodiscard]] std::string nameThatCounts(const TiledObject& object, const TiledLayer& layer);

    Map& m_map;
    std::map<std::string, std::set<std::string>> m_namesOnLayers;
};

}  // namespace broadscope
