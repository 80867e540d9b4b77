#pragma once

#include "core/base/text.h"
#include "core/capture/binary_form.h"
#include "core/capture/header_checks.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

#include <bit>
#include <simdjson.h>

namespace broadscope::binary {

[[noreturn, gnu::noinline]] inline void refuse(std::string_view cause)
{
    throw InputError({.cause = std::string(cause)});
}

/// Reads the values that the binary form is made of. Bad bytes throw an `InputError` that has only a cause.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_bytes(bytes) {}

    [[nodiscard]] bool hasMore() const { return !m_bytes.empty(); }
    [[nodiscard]] std::size_t bytesLeft() const { return m_bytes.size(); }

    std::string_view take(std::uint64_t count)
    {
        if (count > m_bytes.size()) refuse("a field runs past the end of its record");
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }

    std::uint32_t word()
    {
        const std::string_view parts = take(4);
        const auto part = [&](unsigned index) {
            return std::uint32_t{static_cast<std::uint8_t>(parts[index])} << 8 * index;
        };
        return part(0) | part(1) | part(2) | part(3);
    }

    std::uint64_t varint()
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const std::uint8_t part = byte();
            value |= std::uint64_t{part & 0x7fU} << shift;
            if (part < 0x80) return value;
        }
        refuse("a number has more than 64 bits");
    }

    std::uint64_t varintUpTo(std::uint64_t most, std::string_view what)
    {
        const std::uint64_t value = varint();
        if (value > most) refuse(fmt::format("{} is {}, past the limit of {}", what, grouped(value), grouped(most)));
        return value;
    }

    float real() { return std::bit_cast<float>(word()); }
    Vec2 point() { return {real(), real()}; }
    Box box() { return {real(), real(), real(), real()}; }
    NodeKey node() { return {nodeIndex(), nodeIndex()}; }

    /// Reads a string. Games use any encoding, so bytes that are not UTF-8 are escaped instead of refused.
    std::string text()
    {
        const std::string_view bytes = take(varint());
        if (simdjson::validate_utf8(bytes)) return std::string(bytes);
        std::string escaped;
        for (const char letter : bytes) {
            const auto code = static_cast<std::uint8_t>(letter);
            escaped += code < 0x80 ? std::string(1, letter) : fmt::format("\\x{:x}", code);
        }
        return escaped;
    }

    std::string typeName()
    {
        std::string name = text();
        return name.empty() ? std::string(untypedName) : name;
    }

    std::string idOrNone()
    {
        const std::uint64_t value = varint();
        return value > 0 ? std::to_string(value - 1) : text();
    }

    std::string id()
    {
        std::string given;
        readId(given);
        return given;
    }

    /// Reads an id into an empty string. With 10,000 to a frame, making each aside and moving it shows.
    void readId(std::string& id)
    {
        const std::uint64_t value = varint();
        if (value == 0) id = text();
        if (value == 0 && id.empty()) refuse("an id is empty");
        if (value == 0) return;
        const fmt::format_int digits(value - 1);
        for (const char digit : std::string_view(digits.data(), digits.size())) id += digit;
    }

    template <typename Item, typename Read>
    void readAll(std::vector<Item>& items, Read read)
    {
        fillAll(items, [&](Item& item) { item = read(); });
    }

    /// As `readAll`, but `fill(item)` reads into the list's own item.
    template <typename Item, typename Fill>
    void fillAll(std::vector<Item>& items, Fill fill)
    {
        while (hasMore()) {
            if (items.size() == limits::traceListItems)
                refuse("a list is longer than the limit of " + grouped(limits::traceListItems));
            fill(items.emplace_back());
        }
    }

    template <typename Read>
    void forEachField(Read read)
    {
        while (hasMore()) {
            const auto kind = static_cast<Kind>(byte());
            read(kind, ByteReader(take(word())));
        }
    }

private:
    std::int32_t nodeIndex()
    {
        const auto index = std::bit_cast<std::int32_t>(word());
        if (index < -furthestNodeIndex || index > furthestNodeIndex)
            refuse(fmt::format("a node's index is {}, past the limit of {}", index, grouped(furthestNodeIndex)));
        return index;
    }

    std::string_view m_bytes;
};

// These read one of the fields that version 2 adds, and skip any other.
void readEngineField(Kind kind, ByteReader& field, EngineRules& rules);
void readEngineField(Kind kind, ByteReader& field, EngineRecord& frame);

}  // namespace broadscope::binary
