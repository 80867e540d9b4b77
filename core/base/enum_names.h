#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace broadscope {

/// An enum gets names, as files and the command line spell them, by declaring `namesOf(Enum)` beside itself.
/// The names are in the order of the enumerators.
template <typename... Texts>
constexpr auto nameList(Texts... texts)
{
    return std::array<std::string_view, sizeof...(Texts)>{texts...};
}

/// Returns the `name` of each row of a table.
template <typename Row, std::size_t Rows>
constexpr std::array<std::string_view, Rows> namesOfRows(const std::array<Row, Rows>& table)
{
    std::array<std::string_view, Rows> names;
    for (std::size_t row = 0; row < Rows; ++row) names[row] = table[row].name;
    return names;
}

template <typename Enum>
constexpr std::string_view nameOf(Enum value)
{
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <typename Enum>
constexpr std::optional<Enum> fromName(std::string_view name)
{
    const auto names = namesOf(Enum{});
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

}  // namespace broadscope
