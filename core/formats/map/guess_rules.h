#pragma once

#include "core/formats/map/map.h"

/// No map format says how a game plays, so these weigh what a map does say.
namespace broadscope {

struct RoleGuess {
    TypeRole role = TypeRole::Marker;
    std::string_view reason;
};

struct ViewGuess {
    MapView view = MapView::Side;
    std::string reason;
};

ViewGuess guessView(const Map& map);

/// Returns a role for each of the map's kinds.
std::vector<RoleGuess> guessRoles(const Map& map, MapView view);

/// Returns how sure it is that a kind with the role of player is where the player starts. The highest wins.
int rankAsStart(const Map::Kind& kind);

}  // namespace broadscope
