#pragma once

#include "core/base/text.h"
#include "core/formats/printable_text.h"

#include <fmt/format.h>

namespace broadscope {

/// Returns a name as a quoted CSV field. A leading apostrophe stops a spreadsheet from running the name as a formula.
inline std::string csvField(const std::string& name)
{
    const bool looksLikeFormula = name.find_first_of("=+-@\t\r") == std::min(name.find_first_not_of(' '), name.size());
    return fmt::format("\"{}{}\"", looksLikeFormula ? "'" : "", replaced(printableText(name), "\"", "\"\""));
}

}  // namespace broadscope
