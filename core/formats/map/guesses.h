#pragma once

#include <string_view>

/// Returns true for names such as "wall" or "Ground". No map format says what is solid, so the importer guesses from
/// names.
namespace broadscope {

bool nameSuggestsSolid(std::string_view name);
/// Returns true for names such as "ladder", "water" or "trigger": things that a player touches but does not stand on.
bool nameSuggestsPassable(std::string_view name);
/// Returns true for names such as "ground" or "floor".
bool nameSuggestsFloor(std::string_view name);
/// Returns true for names such as "background" or "decoration".
bool nameSuggestsScenery(std::string_view name);
bool isPlayerName(std::string_view name);

}  // namespace broadscope
