#pragma once

#include "core/formats/native/read_context.h"

namespace broadscope {

/// Reads one object. Returns the id of the object that it chases, if any, to be resolved after all objects are read.
std::optional<Field> readObject(const Field& field, LevelObject& object, ReadContext& context);

void readObjects(Record& root, ReadContext& context);

/// Reads the weapons. Call it after `readObjects`, because a weapon may name an object as its owner.
void readWeapons(Record& root, ReadContext& context);

}  // namespace broadscope
