#pragma once

#include "core/geometry/box.h"
#include "core/level/behaviour.h"
#include "core/level/extras.h"
#include "core/objects/ids.h"
#include "core/physics/body.h"

#include <variant>

namespace broadscope {

/// Where in an imported map an object came from.
struct Source {
    struct Cell {
        std::int64_t column = 0;
        std::int64_t row = 0;

        friend constexpr bool operator==(const Cell&, const Cell&) = default;
    };

    std::string layer;
    /// The object's number or id in the map, or its cell. For merged cells it is the first cell.
    std::variant<std::monostate, std::int64_t, std::string, Cell> item;
    /// The custom properties or fields in the map, as a JSON object. It is empty if there are none.
    std::string properties;

    friend bool operator==(const Source&, const Source&) = default;
};

/// An object's starting state.
struct LevelObject {
    Key key{};
    std::string id;
    TypeId type{};
    Box box;
    Vec2 velocity;
    bool active = true;
    BodyKind body = BodyKind::None;
    Behaviour behaviour;
    std::optional<Source> source;
    Shape shape;
    Extras extras;

    /// Returns the velocity at frame 0. Only a drifting object that is not static uses `velocity`.
    [[nodiscard]] Vec2 startVelocity() const
    {
        return behaviour.kind == BehaviourKind::Drift && body != BodyKind::Static ? velocity : Vec2{};
    }

    /// Returns true if the object can move during play, other than by a script.
    [[nodiscard]] bool isMobile() const
    {
        if (body == BodyKind::Static) return false;
        return body == BodyKind::Dynamic || behaviour.steers() || startVelocity() != Vec2{};
    }

    friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

}  // namespace broadscope
