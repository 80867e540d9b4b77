#pragma once

#include "core/formats/native/reading.h"

namespace broadscope {

/// The two halves of a level's setup, which a recorded edit has too.
void readSetupBeforeObjects(Record& record, Reading& reading);
void readSetupAfterObjects(Record& record, Reading& reading);

/// Throws `InputError`.
LoadedLevel readNativeLevel(const Field& root);

}  // namespace broadscope
