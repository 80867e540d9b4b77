#pragma once

#include "core/formats/json/field.h"
#include "core/formats/ldtk/ldtk_links.h"
#include "core/formats/map/map.h"

namespace broadscope {

/// Adds a level's IntGrid cells and entities to the map. `definitions` is the project's "defs". Throws `InputError`.
void readLdtkLayers(const Field& level, const Field& definitions, const LdtkLinks& links, Map& map);

}  // namespace broadscope
