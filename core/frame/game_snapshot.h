#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/frame/collision_rules.h"
#include "core/frame/identity.h"
#include "core/geometry/box.h"
#include "core/objects/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace broadscope {

/// What a captured game says that its boxes and pairs mean.
struct GameRules {
    std::string name;
    PairsAre pairsAre = PairsAre::Overlaps;
    bool yUp = false;
    float pixelsPerUnit = 1;
    bool sharedEdges = false;     ///< Boxes that only touch are a pair.
    bool bothDirections = false;  ///< A pair may be listed once from each side.
    MaskRule masks = MaskRule::Either;
    std::optional<float> nodeSize;  ///< Of its own grid, in its own units.

    /// Returns a frame's box as the game would give it.
    [[nodiscard]] Box inGameUnits(const Box& box) const
    {
        return Box::at(Vec2{box.x, yUp ? -box.bottom() : box.y} / pixelsPerUnit, box.size() / pixelsPerUnit);
    }

    friend bool operator==(const GameRules&, const GameRules&) = default;
};

struct GameTiming {
    std::string name;
    float milliseconds = 0;

    friend bool operator==(const GameTiming&, const GameTiming&) = default;
};

/// What a frame of a captured game has that a simulated one has not.
struct GameSnapshot {
    /// Something in the frame's record that no correct game would send.
    struct Flaw {
        enum class Kind : std::uint8_t { BadBox, RepeatedId, UnknownId, SelfPair, DoubleFree, Leak };

        Kind kind = Kind::BadBox;
        Identity subject;
        std::string message;
        Vec2 where;
    };

    GameRules rules;
    bool worldIsKnown = false;
    bool allTypesInteract = false;  ///< For want of any word on it.
    FrameNumber ownNumber = 0;      ///< The frame's number goes on counting when the game's starts again.
    FrameNumber droppedBefore = 0;
    bool restarted = false;
    float typicalSize = 0;  ///< The median of the objects' longer sides.

    std::vector<Flaw> flaws;
    std::vector<std::string> notes;
    std::vector<GameTiming> timings;
};

}  // namespace broadscope
