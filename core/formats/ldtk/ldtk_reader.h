#pragma once

#include "core/formats/json/field.h"
#include "core/formats/load_level.h"

namespace broadscope {

/// Returns true if the document is an LDtk project or an LDtk level file.
bool isLdtk(const Field& root);

/// Reads one level of an LDtk project into `map`, in that level's own coordinates. Throws `InputError`.
void readLdtk(const Field& root, const LoadOptions& options, Map& map);

}  // namespace broadscope
