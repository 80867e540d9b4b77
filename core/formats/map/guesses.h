#pragma once

#include <string_view>

/// No format says what is solid, but designers' names for things are much alike.
namespace broadscope {

bool nameSuggestsSolid(std::string_view name);
/// Ladders, water, triggers: met, but not stood on.
bool nameSuggestsPassable(std::string_view name);
bool nameSuggestsFloor(std::string_view name);
bool nameSuggestsScenery(std::string_view name);
bool isPlayerName(std::string_view name);

}  // namespace broadscope
