#pragma once

#include "core/base/text.h"
#include "core/capture/trace.h"
#include "core/formats/json/field.h"

#include <limits>

/// Reads the values that a trace's JSON is made of. Games print them more loosely than a level's writer does.
namespace broadscope::jsonl {

constexpr std::int64_t largestExactDouble = std::int64_t{1} << 53U;

/// Returns true if the word is NaN or infinity, as C, Python, Lua or JavaScript prints it.
inline bool isNonNumber(std::string_view word)
{
    const std::string bare = lowerCase(word.substr(word.starts_with('-') ? 1 : 0));
    return bare == "nan" || bare == "nan(ind)" || bare == "inf" || bare == "infinity";
}

/// Reads a number that may be NaN or infinite. Languages that cannot print those as JSON print null, or quote them.
inline double gameNumberIn(const Field& value)
{
    if (value.isNumber()) return value.anyNumber();
    if (value.isNull() || (value.isText() && isNonNumber(value.textView()))) return std::nan("");
    value.failExpecting("a number");
}

/// Reads a mask of up to 64 bits. A negative number has its high bits set, as it does in the game.
inline std::uint64_t bitsIn(const Field& value)
{
    if (const std::optional<std::uint64_t> bits = value.exactUnsigned()) return *bits;
    return static_cast<std::uint64_t>(value.integer(-largestExactDouble, largestExactDouble));
}

/// Reads a name or a whole number as text.
inline std::string idIn(const Field& value)
{
    if (const std::string_view text = value.isText() ? value.textView() : ""; !text.empty()) return std::string(text);
    if (const std::optional<std::int64_t> number = value.exactSigned()) return std::to_string(*number);
    if (const std::optional<std::uint64_t> number = value.exactUnsigned()) return std::to_string(*number);
    if (!value.isNumber() || value.anyNumber() != std::floor(value.anyNumber()))
        value.failExpecting("a name or a whole number");
    return std::to_string(value.integer(-largestExactDouble, largestExactDouble));
}

/// Converts to a float. A value that is too large becomes infinity, which a plain cast does not guarantee.
inline float narrowed(double value)
{
    return std::abs(value) > std::numeric_limits<float>::max() ? std::numeric_limits<float>::infinity()
                                                               : static_cast<float>(value);
}

/// Reads a box. The second result is true if all four numbers pass `isRoundNumber`.
inline std::pair<Box, bool> boxIn(const Field& value)
{
    value.requireItems(4, 4, "[x, y, width, height]");
    std::array<float, 4> parts{};
    std::size_t next = 0;
    bool round = true;
    value.forEachItem([&](const Field& item) {
        const double number = gameNumberIn(item);
        round = round && isRoundNumber(number);
        parts.at(next++) = narrowed(number);
    });
    return {{parts[0], parts[1], parts[2], parts[3]}, round};
}

inline NamePair namesIn(const Field& value, std::size_t maxItems = 2)
{
    value.requireItems(2, maxItems, "a list of two");
    return {idIn(value.item(0)), idIn(value.item(1))};
}

template <typename Read>
auto listIn(const Field& value, Read read)
{
    std::vector<std::invoke_result_t<Read, const Field&>> items;
    // Lua's encoders write an empty list as {}.
    if (value.isObject() && value.members().empty()) return items;
    // The cap stops a long list of invalid items from reserving much memory.
    items.reserve(std::min<std::size_t>(value.itemCount(), 65536));
    value.forEachItem([&](const Field& item) {
        if (items.size() == limits::traceListItems)
            value.fail("is longer than the limit of " + grouped(limits::traceListItems));
        items.push_back(read(item));
    });
    return items;
}

inline std::vector<NamePair> pairsIn(const Field& value)
{
    return listIn(value, [](const Field& item) { return namesIn(item); });
}

}  // namespace broadscope::jsonl
