#pragma once

#include "core/formats/map/map.h"
#include "core/formats/tiled/tiled_object.h"

namespace broadscope {

/// Follows what the properties of a map's objects refer to: other maps, and the lines that they patrol along.
class TiledLinks {
public:
    /// `file` is the map that the objects are in.
    TiledLinks(Map& map, std::filesystem::path file) : m_map(map), m_file(std::move(file)) {}

    /// Returns the map that an object leads to, relative to the opened file, or an empty string if there is none.
    [[nodiscard]] std::string destinationOf(const TiledObject& object) const;

    /// Notes the object that the map's newest entity was made from.
    void noteObject(const TiledObject& object, std::int64_t id, const Affine& placement);

    /// Gives the patrols their points. Call it after the last object.
    void linkPatrols();

private:
    Map& m_map;
    std::filesystem::path m_file;
    std::map<std::int64_t, std::vector<Vec2>> m_lines;
    std::vector<std::pair<std::size_t, std::int64_t>> m_patrols;  ///< An entity, and the id of its line.
};

}  // namespace broadscope
