#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace broadscope {

/// Returns the shortest text that reads back as the same number, whatever the locale.
std::string toText(float value);

/// Returns the number rounded to one decimal, for messages.
std::string roughly(float value);

/// Returns the number with thousands separators, such as "2,000,000".
std::string grouped(std::size_t value);

/// Returns the number in hexadecimal, such as "0xff".
std::string inHex(std::uint64_t value);

/// Returns the count with its noun, such as "1 object" or "1,200 objects".
std::string counted(std::size_t count, std::string_view noun);

/// Returns the text in double quotes, shortened if it is long, and with control characters made harmless to a terminal.
std::string inQuotes(std::string_view text);

/// Returns the first dozen texts, each as `inQuotes` gives it, with commas between.
std::string listInQuotes(std::span<const std::string> texts);

std::string lowerCase(std::string_view text);
std::string replaced(std::string_view text, std::string_view what, std::string_view with);
bool isUtf8(std::string_view text);

/// Returns `; did you mean "x"?` if one of `known` is a likely spelling of `word`, and otherwise an empty text.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace broadscope
