#pragma once

#include "core/formats/native/reading.h"

namespace broadscope {

/// Returns the id of its chase's target, if it has one, for looking up once all objects are there.
std::optional<Field> readObject(const Field& field, LevelObject& object, Reading& reading);

void readObjects(Record& root, Reading& reading);

/// After the objects, which weapons ride on.
void readWeapons(Record& root, Reading& reading);

}  // namespace broadscope
