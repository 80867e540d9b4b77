#pragma once

#include "core/formats/loaded_level.h"

namespace broadscope {

/// Returns the import choice for each of the map's kinds, in the order of `Map::kinds`.
std::vector<KindChoice> resolveChoices(const Map& map, const ImportChoices& choices);

/// Converts a map to a playable level. Solid cells become static boxes and entities become objects. Each type
/// gets a role, and the level gets a player. The notes say what was guessed or left out.
Result<LoadedLevel> levelFromMap(const Map& map, const ImportChoices& choices);

}  // namespace broadscope
