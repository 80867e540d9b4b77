#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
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

std::string inHex(std::uint64_t value)
{
    std::array<char, 16> digits{};
    return "0x" +
           std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr);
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

std::string listInQuotes(std::span<const std::string> texts)
{
    constexpr std::size_t most = 12;
    std::string list;
    for (const std::string& text : texts.first(std::min(most, texts.size())))
        list += (list.empty() ? "" : ", ") + inQuotes(text);
    return texts.size() > most ? list + " and more" : list;
}

std::string replaced(std::string_view text, std::string_view what, std::string_view with)
{
    std::string result;
    for (std::size_t found = text.find(what); found != std::string_view::npos; found = text.find(what)) {
        result.append(text.substr(0, found)).append(with);
        text.remove_prefix(found + what.size());
    }
    return result.append(text);
}

bool isUtf8(std::string_view text)
{
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const auto length = static_cast<std::size_t>(std::countl_one(lead));
        if (length == 0) continue;
        if (length == 1 || length > 4 || at + length - 1 > text.size()) return false;
        std::uint32_t point = lead & (0x7fU >> length);
        for (const char byte : text.substr(std::exchange(at, at + length - 1), length - 1)) {
            if (std::countl_one(static_cast<unsigned char>(byte)) != 1) return false;
            point = point << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
        }
        constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
        if (point < least[length] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) return false;
    }
    return true;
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
