#pragma once

#include "core/formats/load_level.h"

namespace broadscope {

/// Returns true if the bytes are a scene or a resource of Godot's, in text or binary form.
bool isGodotScene(std::string_view bytes);

/// Reads a Godot 3 or 4 scene into `map`: its bodies, areas, tile maps and sprites. Throws `InputError`.
void readGodotScene(std::string_view bytes, const LoadOptions& options, Map& map);

}  // namespace broadscope
