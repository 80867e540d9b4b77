#pragma once

#include "core/formats/json/field.h"
#include "core/formats/loaded_level.h"

namespace broadscope {

/// Throws `InputError`.
LoadedLevel readNativeLevel(const Field& root);

}  // namespace broadscope
