#pragma once

#include "core/formats/json/json_text.h"
#include "core/formats/native/record.h"
#include "core/level/true_shape.h"

namespace broadscope {

/// Reads the value of a `shape` key: one piece, or a list of them. Throws `InputError`.
TrueShape readTrueShape(const Field& field, UnknownKeys& unknown);

/// Whether a polygon may cross itself.
enum class Crossing : std::uint8_t { Refused, Allowed };

/// Reads the same, but makes no collider of it.
std::vector<ShapePart> readShapeParts(const Field& field, UnknownKeys& unknown, Crossing crossing);

/// Reads `at`, and `angle` or `radians`. Throws `InputError`.
shapes::Pose readPose(Record& record);

json::Text writeTrueShape(const TrueShape& shape);
json::Text writeShapeParts(std::span<const ShapePart> parts);

}  // namespace broadscope
