#pragma once

#include <string_view>

namespace broadscope {

constexpr std::string_view levelFormatName = "broadscope-level";
constexpr int levelFormatVersion = 1;

}  // namespace broadscope
