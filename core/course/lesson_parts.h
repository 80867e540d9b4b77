#pragma once

#include "core/course/lesson.h"
#include "core/formats/json/field.h"

#include <initializer_list>

/// These functions read the parts of a lesson file. They throw `InputError`.

namespace broadscope {

/// Throws if the object has any other key. A mistyped key could make a step impossible or trivial, so a warning is not
/// enough.
void allowOnly(const Field& record, std::initializer_list<std::string_view> keys);

/// Returns the items of a member that may be a list, a single item, or absent.
std::vector<Field> oneOrMany(const Field& record, std::string_view key);

template <typename Enum>
std::optional<Enum> choiceAt(const Field& record, std::string_view key)
{
    const std::optional<Field> member = record.find(key);
    return member ? std::optional(member->choice<Enum>()) : std::nullopt;
}

/// Returns the sorted keys of the objects and weapons that a member names.
std::vector<Key> readItems(const Field& record, std::string_view key, const Level& level);
ScatterGroup readScatterGroup(const Field& field, const Level& level);
SettingOverrides readOverrides(const Field& field, const Level& level);
HighlightTarget readHighlightTarget(const Field& field, const Level& level);
Goal readGoal(const Field& field, const Level& level);

}  // namespace broadscope
