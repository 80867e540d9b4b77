#pragma once

#include "core/level/level.h"

namespace broadscope {

enum class TiledForm : std::uint8_t { Xml, Json };

/// Returns a Tiled map with one object for each plain box or piece of a shape. The id becomes the name, and the type
/// the class. A map property holds the level itself, so that it reads back the same apart from changes made in Tiled.
std::string writeTiledMap(Level level, TiledForm form);

}  // namespace broadscope
