#pragma once

#include "core/level/level.h"

namespace broadscope {

enum class TiledForm : std::uint8_t { Xml, Json };

/// A map with one object for each of the level's, named by its id and classed by its type. One property of the map
/// holds the level itself, so that it reads back the same, with whatever has been changed in Tiled.
std::string writeTiledMap(Level level, TiledForm form);

}  // namespace broadscope
