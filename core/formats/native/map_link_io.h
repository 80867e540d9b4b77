#pragma once

#include "core/formats/json/field.h"
#include "core/formats/json/json_text.h"
#include "core/level/map_link.h"

namespace broadscope {

class UnknownKeys;
struct Extra;

/// Reads a level's "import" member. Unknown keys go into `extras`.
MapLink readMapLink(const Field& field, std::vector<Extra>& extras, UnknownKeys& unknown, int version = 1);
json::Record mapLinkRecord(const MapLink& link);

}  // namespace broadscope
