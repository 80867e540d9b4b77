#pragma once

#include "core/base/text.h"

namespace broadscope {

/// Returns the ending for a message about an unknown name: a likely spelling, or else a list of all known names.
inline std::string suggestionOrList(std::string_view name, std::span<const std::string_view> known)
{
    std::string text = suggestion(name, known);
    if (!text.empty()) return text;
    for (const std::string_view each : known) text.append(text.empty() ? "; the choices are: " : ", ").append(each);
    return text;
}

}  // namespace broadscope
