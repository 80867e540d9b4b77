#pragma once

#include "core/formats/native/read_context.h"

namespace broadscope {

/// Returns the id of its chase's target, if it has one, for looking up once all objects are there.
std::optional<Field> readObject(const Field& field, LevelObject& object, ReadContext& context);

void readObjects(Record& root, ReadContext& context);

/// After the objects, which weapons ride on.
void readWeapons(Record& root, ReadContext& context);

}  // namespace broadscope
