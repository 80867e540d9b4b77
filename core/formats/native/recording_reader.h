#pragma once

#include "core/formats/json/field.h"
#include "core/formats/loaded_level.h"

namespace broadscope {

/// Returns true if a script step belongs to a saved run's recording.
bool isRecordedStep(const Field& step);

/// Reads the recorded steps of a script. Call it after the rest of the level has been read. Throws `InputError`.
void readRecording(const std::vector<Field>& script, LoadedLevel& loaded, int version);

}  // namespace broadscope
