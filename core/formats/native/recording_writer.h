#pragma once

#include "core/formats/json/json_text.h"
#include "core/level/level.h"

namespace broadscope {

/// The numbers by which recorded steps refer to objects and weapons. The file's objects count from 0, then its weapons,
/// and then the items that edits add.
using ItemNumbers = std::map<Key, std::size_t>;

/// Returns the level's recording as script steps, one line each.
std::vector<json::Text> writeRecording(const Level& level, int version);

// These two write the parts of a recorded edit. They are defined in level_writer.cpp.
json::Text writeRecordedSetup(const Level& level, const ItemNumbers& numbers, int version);
json::Text writeRecordedObject(const Level& level, const LevelObject& object, const ItemNumbers& numbers, int version);

}  // namespace broadscope
