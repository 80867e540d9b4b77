#include "core/base/number_in.h"

#include <locale>
#include <sstream>

namespace broadscope {

// A stream does the work, because libc++ has no `from_chars` for floating point.
std::optional<double> numberIn(std::string_view text)
{
    // Some streams would also take "+1", "0x10" and "inf".
    if (text.starts_with('+') || text.find_first_not_of("0123456789.-+eE") != std::string_view::npos)
        return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

}  // namespace broadscope
