#pragma once

#include "core/geometry/box.h"

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

/// Builds JSON text with a layout that suits readers and diffs, which no library's pretty-printer gives.
namespace broadscope::json {

/// A value that is already encoded as JSON.
struct Text {
    std::string text;
};

Text of(std::string_view text);
Text of(float number);
Text of(Vec2 point);
Text of(const Box& box);

inline Text of(const Text& text)
{
    return text;
}

template <std::integral Number>
Text of(Number number)
{
    if constexpr (std::same_as<Number, bool>) {
        return {number ? "true" : "false"};
    } else {
        return {std::to_string(number)};
    }
}

/// Returns a list on one line: `[a, b]`.
Text list(const std::vector<Text>& items);

/// Returns a list with one item a line, indented to be a member of a file's outermost object.
Text tallList(const std::vector<Text>& items);

/// Builds a JSON object. Its members stay in the order in which they were added.
class Record {
public:
    template <typename Value>
    Record& add(std::string_view key, const Value& value)
    {
        m_members.push_back({of(key).text + ": " + of(value).text});
        return *this;
    }

    /// Adds a member unless its value equals the default, `usual`.
    template <typename Value>
    Record& addUnless(const Value& usual, std::string_view key, const Value& value)
    {
        return value == usual ? *this : add(key, value);
    }

    /// Returns the object on one line: `{"a": 1, "b": 2}`.
    [[nodiscard]] Text line() const;

    /// Returns the object as a whole file, with one member a line.
    [[nodiscard]] std::string file() const;

private:
    std::vector<Text> m_members;
};

}  // namespace broadscope::json
