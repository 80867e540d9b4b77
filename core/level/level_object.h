#pragma once

#include "core/geometry/box.h"
#include "core/level/behaviour.h"
#include "core/level/boxed.h"
#include "core/level/extras.h"
#include "core/level/true_shape.h"
#include "core/objects/ids.h"
#include "core/physics/body.h"
#include "core/shapes/placed_shape.h"

#include <variant>

namespace broadscope {

/// Where in an imported map an object came from.
struct Source {
    struct Cell {
        std::int64_t column = 0;
        std::int64_t row = 0;

        friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
    };

    std::string layer;
    /// The object's number or id in the map, or its cell. For merged cells it is the first cell.
    std::variant<std::monostate, std::int64_t, std::string, Cell> item;
    /// The custom properties or fields in the map, as a JSON object. It is empty if there are none.
    std::string properties;
    /// For a door, the level of the project or the map file that it leads to. It is empty if there is none.
    std::string leadsTo;
    std::string arrivesAt;  ///< The id in that level of the object where the player comes out, if the map names one.

    friend bool operator==(const Source&, const Source&) = default;
};

/// What an importer had to guess about a player that it added. Such a player has no source.
enum class Guessed : std::uint8_t {
    Size,   ///< The map or the user gives the start, but the map does not say how large the player is.
    Start,  ///< The map marks no start.
};

constexpr auto namesOf(Guessed /*tag*/)
{
    return nameList("size", "start");
}

/// An object's starting state.
struct LevelObject {
    Key key{};
    std::string id;
    TypeId type{};
    Box box;  ///< With a true shape, this is its bounds: change it only through `setShape` and `moveBy`.
    Vec2 velocity;
    bool active = true;
    BodyKind body = BodyKind::None;
    Behaviour behaviour;
    Boxed<Source> source;
    Shape shape;  ///< The outline of a plain box.
    Extras extras;
    TrueShape trueShape;  ///< Empty for a plain box.
    shapes::Pose pose;    ///< Where the true shape is.
    float spin = 0;       ///< How fast the true shape turns, in degrees a second.
    bool oneWay = false;  ///< It holds only what comes down on it from above.
    std::optional<Guessed> guessed;

    /// Gives the object a true shape at a pose. With an empty shape, it becomes a plain box the size of its bounds.
    void setShape(TrueShape newShape, shapes::Pose newPose)
    {
        trueShape = std::move(newShape);
        pose = trueShape ? newPose : shapes::Pose{};
        if (!trueShape) {
            spin = 0;
            return;
        }
        shape = {};
        box = trueShape.boundsAt(pose);
    }

    void moveBy(Vec2 offset)
    {
        box = box.movedBy(offset);
        if (trueShape) setShape(trueShape, {pose.at + offset, pose.angle});
    }

    /// Returns the point that velocity and scripted moves act on: its shape's origin, or its box's top-left corner.
    [[nodiscard]] Vec2 origin() const { return trueShape ? pose.at : box.position(); }

    /// Returns its true shape or its box where it starts, for the narrow phase. The object must outlive it.
    [[nodiscard]] shapes::PlacedShape startShape() const
    {
        return trueShape ? shapes::PlacedShape(trueShape.collider(), pose) : shapes::PlacedShape(box);
    }

    /// Returns the spin at frame 0. A static body and a player never turn.
    [[nodiscard]] float startSpin() const { return body == BodyKind::Static || behaviour.isPlayer() ? 0 : spin; }

    /// Returns the velocity at frame 0. Only a drifting object that is not static uses `velocity`.
    [[nodiscard]] Vec2 startVelocity() const
    {
        return behaviour.kind == BehaviourKind::Drift && body != BodyKind::Static ? velocity : Vec2{};
    }

    /// Returns true if the object can move during play, other than by a script.
    [[nodiscard]] bool isMobile() const
    {
        if (body == BodyKind::Static) return false;
        return body == BodyKind::Dynamic || behaviour.steers() || startVelocity() != Vec2{} || startSpin() != 0;
    }

    friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

}  // namespace broadscope
