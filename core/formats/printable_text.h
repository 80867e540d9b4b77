#pragma once

#include <string>
#include <string_view>

namespace broadscope {

/// Returns UTF-8 text without the characters that XML 1.0 forbids. A control character becomes its visible symbol,
/// such as U+2401 for U+0001, so different names stay different. Tabs and line ends are kept.
std::string printableText(std::string_view text);

}  // namespace broadscope
