#pragma once

#include "core/formats/json/field.h"
#include "core/formats/map/map.h"

namespace broadscope {

/// Adds a level's IntGrid cells and entities to the map. `definitions` is the project's "defs". Throws `InputError`.
void readLdtkLayers(const Field& level, const Field& definitions, Map& map);

}  // namespace broadscope
