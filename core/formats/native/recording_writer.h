#pragma once

#include "core/formats/json/json_text.h"
#include "core/level/level.h"

namespace broadscope {

/// What recorded steps call objects and weapons: those of the file count from 0, objects first, and new ones follow.
using ItemNumbers = std::map<Key, std::size_t>;

/// The level's recording, a script step a line.
std::vector<json::Text> writeRecording(const Level& level);

// The level writer's own, for the parts of a recorded edit.
json::Text writeRecordedSetup(const Level& level, const ItemNumbers& numbers);
json::Text writeRecordedObject(const Level& level, const LevelObject& object, const ItemNumbers& numbers);

}  // namespace broadscope
