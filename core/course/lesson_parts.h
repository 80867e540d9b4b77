#pragma once

#include "core/course/lesson.h"
#include "core/formats/json/field.h"

#include <initializer_list>

/// Readers for the parts of a lesson file. They throw `InputError`.

namespace broadscope {

/// A mistyped key would leave a step that cannot be done, or that does itself. So it is an error, and no warning.
void allowOnly(const Field& record, std::initializer_list<std::string_view> keys);

/// The items of a member that may be a list, one item alone, or absent.
std::vector<Field> oneOrMany(const Field& record, std::string_view key);

/// Sorted.
std::vector<Key> readItems(const Field& record, std::string_view key, const Level& level);
ScatterGroup readScatterGroup(const Field& field, const Level& level);
SettingOverrides readOverrides(const Field& field, const Level& level);
HighlightTarget readHighlightTarget(const Field& field, const Level& level);
Goal readGoal(const Field& field, const Level& level);

}  // namespace broadscope
