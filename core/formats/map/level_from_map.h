#pragma once

#include "core/formats/loaded_level.h"

namespace broadscope {

/// What becomes of each of the map's kinds, in their order.
std::vector<KindChoice> resolveChoices(const Map& map, const ImportChoices& choices);

/// Makes a level that can be played: solid cells become static boxes, entities become objects, one called Player is
/// driven, and the matrix gets a sensible start. The notes say what was guessed or left out.
Result<LoadedLevel> levelFromMap(const Map& map, const ImportChoices& choices);

}  // namespace broadscope
