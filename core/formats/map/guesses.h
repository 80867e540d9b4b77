#pragma once

#include <string_view>

/// No format says what is solid, but designers' names for things are much alike.
namespace broadscope {

bool soundsSolid(std::string_view name);
/// Ladders, water, triggers: met, but not stood on.
bool soundsPassable(std::string_view name);
bool soundsLikeFloor(std::string_view name);
bool soundsLikeScenery(std::string_view name);
bool isPlayerName(std::string_view name);

}  // namespace broadscope
