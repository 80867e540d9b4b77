#pragma once

#include "core/formats/native/read_context.h"

namespace broadscope {

/// Reads the parts of a setup that objects refer to. A level and a recorded edit each have a setup.
void readSetupBeforeObjects(Record& record, ReadContext& context);
/// Reads the parts of a setup that refer to objects.
void readSetupAfterObjects(Record& record, ReadContext& context);

/// Reads a level in Broadscope's own format. Throws `InputError`.
LoadedLevel readNativeLevel(const Field& root);

}  // namespace broadscope
