#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace broadscope {

/// The shortest text that reads back as the same number, whatever the locale.
std::string toText(float value);

/// Rounded to one decimal, for messages.
std::string roughly(float value);

/// With thousands separators: "2,000,000".
std::string grouped(std::size_t value);

/// "0xff"
std::string inHex(std::uint64_t value);

/// "1 object", "1,200 objects".
std::string counted(std::size_t count, std::string_view noun);

/// In double quotes, shortened if long, with control characters made harmless to a terminal.
std::string inQuotes(std::string_view text);

/// The first dozen, each as `inQuotes` gives it.
std::string listInQuotes(std::span<const std::string> texts);

std::string lowerCase(std::string_view text);
std::string replaced(std::string_view text, std::string_view what, std::string_view with);
bool isUtf8(std::string_view text);

/// `; did you mean "x"?` if one of `known` is a likely spelling of `word`, and otherwise nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace broadscope
