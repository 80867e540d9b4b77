#pragma once

#include "core/geometry/box.h"

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

/// Pieces of JSON as text. Our files and output are laid out for people and for diffs, which no pretty-printer does.
namespace broadscope::json {

/// A value that is already JSON.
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

/// `[a, b]`
Text list(const std::vector<Text>& items);

/// One item a line, as a member of a file's outermost object.
Text tallList(const std::vector<Text>& items);

/// An object whose members stay in the order that they were added.
class Record {
public:
    template <typename Value>
    Record& add(std::string_view key, const Value& value)
    {
        m_members.push_back({of(key).text + ": " + of(value).text});
        return *this;
    }

    /// Leaves out a member that has its default value.
    template <typename Value>
    Record& addUnless(const Value& usual, std::string_view key, const Value& value)
    {
        return value == usual ? *this : add(key, value);
    }

    /// `{"a": 1, "b": 2}`
    [[nodiscard]] Text line() const;

    /// One member a line, as a whole file.
    [[nodiscard]] std::string file() const;

private:
    std::vector<Text> m_members;
};

}  // namespace broadscope::json
