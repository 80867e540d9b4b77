#include "core/formats/printable_text.h"

#include "core/base/text.h"

namespace broadscope {

std::string printableText(std::string_view text)
{
    std::string result;
    result.reserve(text.size());
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code >= ' ' || letter == '\t' || letter == '\n' || letter == '\r') {
            result += letter;
        } else {
            result += {'\xe2', '\x90', static_cast<char>(0x80U + code)};
        }
    }
    return replaced(replaced(result, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

}  // namespace broadscope
