#pragma once

#include "core/base/text.h"

namespace broadscope {

/// The end of a message about an unknown name: a likely spelling, or else all the names that there are.
inline std::string suggestionOrList(std::string_view name, std::span<const std::string_view> known)
{
    std::string text = suggestion(name, known);
    if (!text.empty()) return text;
    for (const std::string_view each : known) text.append(text.empty() ? "; these are: " : ", ").append(each);
    return text;
}

}  // namespace broadscope
