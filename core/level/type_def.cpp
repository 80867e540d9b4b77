#include "core/level/type_def.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace broadscope {

std::optional<Colour> Colour::fromText(std::string_view text)
{
    if (text.size() != 7 || text[0] != '#') return std::nullopt;
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    return Colour{static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
                  static_cast<std::uint8_t>(bits)};
}

std::string Colour::text() const
{
    return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
}

Colour defaultColour(TypeId type)
{
    // The colours are based on Okabe and Ito's palette, without its orange and violet, which mark dirty nodes and PCLs.
    constexpr std::array<Colour, 12> colours{{{0x56, 0xb4, 0xe9},
                                              {0xe8, 0x7d, 0x52},
                                              {0xf0, 0xe4, 0x42},
                                              {0xf2, 0xf4, 0xf7},
                                              {0x6b, 0x77, 0x8c},
                                              {0x1f, 0xb5, 0x8a},
                                              {0xcc, 0x79, 0xa7},
                                              {0x2f, 0x7f, 0xd0},
                                              {0xa8, 0xd8, 0x6a},
                                              {0xb0, 0x8a, 0x62},
                                              {0x7f, 0xe0, 0xd8},
                                              {0xf5, 0xb8, 0xc4}}};
    return colours[indexOf(type) % colours.size()];
}

}  // namespace broadscope
