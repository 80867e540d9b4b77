#pragma once

#include "core/formats/json/field.h"
#include "core/formats/load_level.h"

namespace broadscope {

bool isLdtk(const Field& root);

/// One level of an LDtk project, in that level's own coordinates. Throws `InputError`.
void readLdtk(const Field& root, const LoadOptions& options, Map& map);

}  // namespace broadscope
