#pragma once

#include "core/formats/native/reading.h"

namespace broadscope {

void readObjects(Record& root, Reading& reading);

/// After the objects, which weapons ride on.
void readWeapons(Record& root, Reading& reading);

}  // namespace broadscope
