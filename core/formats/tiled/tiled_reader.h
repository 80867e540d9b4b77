#pragma once

#include "core/formats/load_level.h"
#include "core/formats/tiled/tiled_file.h"

namespace broadscope {

/// The property of an exported map that holds what Tiled has no place for.
constexpr const char* exportedLevelProperty = "broadscope";

/// Any XML counts, and so do Tiled's tilesets and templates, so that `readTiled` can say what they are.
bool isTiled(const TiledNode& root);

/// A map, or the maps of a world, in the editor's screen space. Throws `InputError`.
void readTiled(const TiledNode& root, const LoadOptions& options, Map& map);

}  // namespace broadscope
