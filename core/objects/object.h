#pragma once

#include "core/geometry/sweep.h"
#include "core/objects/ids.h"

namespace broadscope {

enum class MovedBy : std::uint8_t {
    Engine,  ///< By its velocity, each step.
    Caller,  ///< Through `ObjectStore::moveTo`, by a physics library for instance.
};

/// What an object does at the edge of a bouncing world.
enum class AtEdge : std::uint8_t { Bounce, Stop, Leave };

struct ObjectSpec {
    TypeId type{};
    Box box;
    Vec2 velocity;  ///< Pixels a second.
    bool active = true;
    MovedBy movedBy = MovedBy::Engine;
    AtEdge atEdge = AtEdge::Bounce;
};

struct Object : ObjectSpec {
    Vec2 from;  ///< Where the box's corner was when this step's path began.
    std::uint32_t life = 0;
    bool exists = false;    ///< False for a slot that waits to be used again.
    bool moved = false;     ///< This step. Spawning, activating, resizing and retyping count too.
    bool hasShape = false;  ///< It has a true shape, and `box` is the bounds of that.
    bool turned = false;    ///< Its shape has turned during this step.

    [[nodiscard]] Path path() const { return {box, from}; }
    [[nodiscard]] bool travelled() const { return from != box.position() || turned; }
};

}  // namespace broadscope
