#pragma once

#include "core/base/text.h"
#include "core/capture/binary_form.h"
#include "core/capture/header_checks.h"
#include "core/formats/input_error.h"

#include <fmt/format.h>

#include <bit>
#include <simdjson.h>

namespace broadscope::binary {

[[noreturn]] inline void refuse(std::string cause)
{
    throw InputError({.cause = std::move(cause)});
}

/// Reads the values that the binary form is made of. Bad bytes throw an `InputError` that has only a cause.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_bytes(bytes) {}

    [[nodiscard]] bool hasMore() const { return !m_bytes.empty(); }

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
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char part : take(4))
            value |= std::uint32_t{static_cast<std::uint8_t>(part)} << std::exchange(shift, shift + 8);
        return value;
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
        std::string given = idOrNone();
        if (given.empty()) refuse("an id is empty");
        return given;
    }

    template <typename Item, typename Read>
    void readAll(std::vector<Item>& items, Read read)
    {
        while (hasMore()) {
            if (items.size() == limits::traceListItems)
                refuse("a list is longer than the limit of " + grouped(limits::traceListItems));
            items.push_back(read());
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
