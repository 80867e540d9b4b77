#pragma once

#include "core/capture/binary_form.h"

#include <bit>
#include <charconv>

namespace broadscope::binary {

/// Writes the values that the binary form is made of.
class ByteWriter {
public:
    std::string bytes;

    void byte(unsigned value) { bytes += static_cast<char>(value); }

    void word(std::uint32_t value)
    {
        for (unsigned shift = 0; shift < 32; shift += 8) byte(value >> shift & 0xffU);
    }

    void varint(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7U) byte((value & 0x7fU) | 0x80U);
        byte(value & 0x7fU);
    }

    void reals(std::initializer_list<float> values)
    {
        for (const float value : values) word(std::bit_cast<std::uint32_t>(value));
    }

    void box(const Box& value) { reals({value.x, value.y, value.width, value.height}); }

    void node(NodeKey key)
    {
        word(static_cast<std::uint32_t>(key.column));
        word(static_cast<std::uint32_t>(key.row));
    }

    void text(std::string_view value)
    {
        varint(value.size());
        bytes += value;
    }

    /// Writes an id as a number if that reads back as the same text, and otherwise as text.
    void id(std::string_view value)
    {
        std::uint64_t number = 0;
        const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
        const bool plain = error == std::errc() && end == value.data() + value.size() && number + 1 > 0 &&
                           (value.size() == 1 || value[0] != '0');
        varint(plain ? number + 1 : 0);
        if (!plain) text(value);
    }

    template <typename Fill>
    void part(Kind kind, Fill fill)
    {
        byte(static_cast<unsigned>(kind));
        word(0);
        const std::size_t start = bytes.size();
        fill();
        ByteWriter length;
        length.word(static_cast<std::uint32_t>(bytes.size() - start));
        std::ranges::copy(length.bytes, bytes.begin() + static_cast<std::ptrdiff_t>(start - 4));
    }

    template <typename Item, typename Write>
    void list(Kind kind, const std::vector<Item>& items, Write write)
    {
        if (!items.empty()) part(kind, [&] { std::ranges::for_each(items, write); });
    }

    /// Writes the interactions even if the list is empty. An empty list means that nothing interacts; an absent one
    /// does not.
    void interactions(const std::optional<std::vector<NamePair>>& cells)
    {
        if (!cells) return;
        part(Kind::Interactions, [&] {
            for (const auto& [one, other] : *cells) {
                text(one);
                text(other);
            }
        });
    }

    void pair(const NamePair& ids)
    {
        id(ids.first);
        id(ids.second);
    }
};

inline unsigned bitIf(bool condition, unsigned bit)
{
    return condition ? bit : 0;
}

// These write the fields that version 2 adds.
void writeEngineFields(ByteWriter& out, const EngineRules& rules);
void writeEngineFields(ByteWriter& out, const EngineRecord& frame);

}  // namespace broadscope::binary
