#pragma once

#include "core/formats/load_level.h"
#include "core/formats/tiled/tiled_file.h"

namespace broadscope {

/// The map property in which an export stores the whole level, since Tiled has no fields for most of it.
constexpr const char* exportedLevelProperty = "broadscope";

/// Returns true if the file is for `readTiled`. That includes tilesets, templates and any other XML, so that
/// `readTiled` can say what they are.
bool isTiled(const TiledNode& root);

/// Reads a map, or all the maps of a world, into `map`, in Tiled's screen space. Throws `InputError`.
void readTiled(const TiledNode& root, const LoadOptions& options, Map& map);

}  // namespace broadscope
