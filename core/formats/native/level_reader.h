#pragma once

#include "core/formats/native/read_context.h"

namespace broadscope {

/// The two halves of a level's setup, which a recorded edit has too.
void readSetupBeforeObjects(Record& record, ReadContext& context);
void readSetupAfterObjects(Record& record, ReadContext& context);

/// Throws `InputError`.
LoadedLevel readNativeLevel(const Field& root);

}  // namespace broadscope
