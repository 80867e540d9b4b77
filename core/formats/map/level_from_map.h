#pragma once

#include "core/formats/loaded_level.h"
#include "core/formats/map/map.h"

namespace broadscope {

/// Makes a level that can be played: cells become merged static boxes, entities become objects, an entity called
/// Player is driven, and the matrix gets a sensible start. The notes say what was guessed. Throws `InputError`.
LoadedLevel levelFromMap(Map map, LevelFormat format);

}  // namespace broadscope
