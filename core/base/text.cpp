#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

namespace broadscope {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

}  // namespace

std::string toText(float value)
{
    if (value == 0) return "0";
    const bool plain = std::abs(value) > 1e-4F && std::abs(value) < 1e9F;
    std::array<char, 48> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       plain ? std::chars_format::fixed : std::chars_format::general);
    return {digits.data(), written.ptr};
}

std::string roughly(float value)
{
    return toText(std::round(value * 10) / 10);
}

std::string grouped(std::size_t value)
{
    std::string text = std::to_string(value);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
    return text;
}

std::string counted(std::size_t count, std::string_view noun)
{
    return grouped(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 80;
    std::size_t length = std::min(text.size(), longest);
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) --length;
    std::string result = "\"";
    for (const char letter : text.substr(0, length)) result += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    return result + (length < text.size() ? "...\"" : "\"");
}

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known)
{
    constexpr std::size_t longestWord = 64;
    if (word.size() > longestWord) return {};
    std::size_t nearest = std::max<std::size_t>(2, word.size() / 3) + 1;
    std::string result;
    for (const std::string_view candidate : known) {
        const std::size_t distance = editDistance(lowerCase(word), lowerCase(candidate));
        if (distance >= nearest || distance >= candidate.size()) continue;
        nearest = distance;
        result = "; did you mean " + inQuotes(candidate) + "?";
    }
    return result;
}

}  // namespace broadscope
