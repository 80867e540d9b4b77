#pragma once

#include "core/formats/map/map_types.h"
#include "core/level/unique_ids.h"

namespace broadscope {

/// An object of the map that has the role of player.
struct StartCandidate {
    Key key{};
    int rank = 0;
    bool onlyMarksThePlace = false;  ///< It is a tile, or is named like a start, so its size is not the player's.
};

struct PlayerRequest {
    MapView view = MapView::Side;
    std::vector<StartCandidate> candidates;
    std::optional<Vec2> chosenStart;
    bool mayAdd = true;  ///< A player that is not among the map's own objects may be added.
};

/// Gives an imported level its player, with gravity and pits in a side view. That is the map's own object if it has the
/// player's size, and otherwise a new one. Returns where it starts and why, as a clause.
std::string addMapPlayer(Level& level, const Map& map, const PlayerRequest& request, MapTypes& types, UniqueIds& ids);

}  // namespace broadscope
