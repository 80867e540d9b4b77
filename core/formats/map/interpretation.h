#pragma once

#include "core/formats/map/guess_rules.h"

namespace broadscope {

/// What a map is taken to be: the user's choices where there are any, and otherwise the guesses.
struct MapInterpretation {
    ViewGuess view;
    std::vector<KindChoice> kinds;  ///< In the order of `Map::kinds`. Each has its `as`.
    std::vector<std::string_view> reasons;
    /// The choices, with each of their `roles` turned into choices for kinds or tiles.
    ImportChoices choices;
    std::vector<std::string> unknownNames;  ///< Those of `roles` that name nothing in the map.
};

MapInterpretation interpretMap(const Map& map, const ImportChoices& choices);

/// Returns the choice with this role. Tiles that are scenery are left out of the level.
KindChoice withRole(KindChoice choice, TypeRole role);

/// Returns true if both choices are for the same kind.
bool isSameKind(const KindChoice& a, const KindChoice& b);

}  // namespace broadscope
