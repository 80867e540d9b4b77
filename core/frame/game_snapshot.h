#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/frame/identity.h"
#include "core/geometry/box.h"
#include "core/objects/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace broadscope {

enum class PairsAre : std::uint8_t { Overlaps, Candidates };

constexpr auto namesOf(PairsAre /*tag*/)
{
    return nameList("overlaps", "candidates");
}

/// Whose mask must accept the other's category.
enum class MaskRule : std::uint8_t { Either, Both };

constexpr auto namesOf(MaskRule /*tag*/)
{
    return nameList("either", "both");
}

struct CollisionFilter {
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};

    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// How many of the two masks accept the other's category. Both do, unless both objects have one.
inline int acceptancesOf(const std::optional<CollisionFilter>& a, const std::optional<CollisionFilter>& b)
{
    if (!a || !b) return 2;
    return ((a->mask & b->category) != 0 ? 1 : 0) + ((b->mask & a->category) != 0 ? 1 : 0);
}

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

    /// A frame's box as the game would give it.
    [[nodiscard]] Box inGameUnits(const Box& box) const
    {
        return Box::at(Vec2{box.x, yUp ? -box.bottom() : box.y} / pixelsPerUnit, box.size() / pixelsPerUnit);
    }

    [[nodiscard]] bool masksAllow(const std::optional<CollisionFilter>& a,
                                  const std::optional<CollisionFilter>& b) const
    {
        return acceptancesOf(a, b) >= (masks == MaskRule::Both ? 2 : 1);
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
    struct Object {
        std::optional<CollisionFilter> filter;
        bool exact = false;      ///< Its numbers are plainly the game's own, with nothing rounded away.
        bool pathKnown = false;  ///< It is not new, and no frame was dropped.
    };

    /// A pair that the game skips on purpose.
    struct Ignored {
        std::pair<Slot, Slot> between;  ///< The lower slot first.
        std::string reason;
    };

    /// Something in the frame's record that no sound game would send.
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

    std::vector<Object> objects;   ///< By slot.
    std::vector<Ignored> ignored;  ///< Sorted.
    std::vector<Flaw> flaws;
    std::vector<std::string> notes;
    std::vector<GameTiming> timings;

    [[nodiscard]] const Ignored* ignoring(Slot a, Slot b) const
    {
        const std::pair wanted(std::min(a, b), std::max(a, b));
        const auto found = std::ranges::lower_bound(ignored, wanted, {}, &Ignored::between);
        return found != ignored.end() && found->between == wanted ? &*found : nullptr;
    }

    [[nodiscard]] bool masksDisagree(Slot a, Slot b) const
    {
        return acceptancesOf(objects[a].filter, objects[b].filter) == 1;
    }
    [[nodiscard]] bool masksAllow(Slot a, Slot b) const
    {
        return rules.masksAllow(objects[a].filter, objects[b].filter);
    }
};

}  // namespace broadscope
