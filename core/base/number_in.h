#pragma once

#include <optional>
#include <string_view>

namespace broadscope {

/// Parses the whole text as a finite decimal number, whatever the locale. Returns nothing if it is not one.
std::optional<double> numberIn(std::string_view text);

}  // namespace broadscope
