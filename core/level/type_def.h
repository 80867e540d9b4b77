#pragma once

#include "core/base/enum_names.h"
#include "core/level/extras.h"
#include "core/objects/ids.h"

#include <optional>
#include <string_view>

namespace broadscope {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    /// Parses "#rrggbb". Returns nothing for any other text.
    static std::optional<Colour> fromText(std::string_view text);
    [[nodiscard]] std::string text() const;

    friend constexpr bool operator==(const Colour&, const Colour&) = default;
};

/// Returns the colour of a type that has none of its own. The first eight can be told apart with any common colour
/// blindness.
Colour defaultColour(TypeId type);

/// What a type's objects are in the game.
enum class TypeRole : std::uint8_t {
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Pickup,
    Enemy,
    Door,
    Goal,
    Player,
    Marker,
    Scenery
};

constexpr auto namesOf(TypeRole /*tag*/)
{
    return nameList("solid", "one-way", "ladder", "hazard", "pickup", "enemy", "door", "goal", "player", "marker",
                    "scenery");
}

/// A collision type, which other engines call a layer or a category.
struct TypeDef {
    std::string name;
    bool swept = false;
    std::optional<Colour> colour;
    bool hidden = false;  ///< If true, the canvas does not draw the type. It still collides.
    bool locked = false;  ///< If true, its objects cannot be picked on the canvas.
    /// The type's layer number, from 0 to 31, in the engine that it was imported from.
    std::optional<std::uint8_t> layer;
    Extras extras;
    std::optional<TypeRole> role;

    friend bool operator==(const TypeDef&, const TypeDef&) = default;
};

}  // namespace broadscope
