#pragma once

#include "core/formats/godot/godot_project.h"

namespace broadscope {

/// Returns true if a script reads the player's input.
bool readsInput(std::string_view script);

/// Sets a map's view and its player's motion from what the player's node and script say, as far as they do. The script
/// is not run: only constants with the usual names are read, such as SPEED and JUMP_VELOCITY.
void readPlayerScript(const GodotProperties& player, const std::string& script, const GodotProject& project, Map& map);

}  // namespace broadscope
