#pragma once

#include "core/level/extras.h"
#include "core/objects/ids.h"

#include <optional>
#include <string_view>

namespace broadscope {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    /// From "#rrggbb".
    static std::optional<Colour> fromText(std::string_view text);
    [[nodiscard]] std::string text() const;

    friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

/// For a type that has chosen none. The first eight can be told apart with any common colour blindness.
Colour defaultColour(TypeId type);

struct TypeDef {
    std::string name;
    bool swept = false;
    std::optional<Colour> colour;
    bool hidden = false;                ///< From the canvas. It still collides.
    bool locked = false;                ///< Against being picked on the canvas.
    std::optional<std::uint8_t> layer;  ///< Its bit in the engine that it was imported from, from 0 to 31.
    Extras extras;

    friend bool operator==(const TypeDef&, const TypeDef&) = default;
};

}  // namespace broadscope
