#pragma once

#include "core/formats/json/field.h"
#include "core/formats/load_level.h"
#include "core/formats/map/level_from_map.h"

namespace broadscope {

bool isLdtk(const Field& root);

/// One level of an LDtk project, in that level's own coordinates. Throws `InputError`.
Map readLdtk(const Field& root, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace broadscope
