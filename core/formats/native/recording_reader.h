#pragma once

#include "core/formats/json/field.h"
#include "core/formats/loaded_level.h"

namespace broadscope {

bool isRecordedStep(const Field& step);

/// Reads the recorded steps of a script, once the rest of the level is there. Throws `InputError`.
void readRecording(const std::vector<Field>& script, LoadedLevel& loaded);

}  // namespace broadscope
