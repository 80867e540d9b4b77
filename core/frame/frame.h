#pragma once

#include "core/broadphase/funnel.h"
#include "core/frame/grid_picture.h"
#include "core/frame/identity.h"
#include "core/level/level.h"

#include <memory>

namespace broadscope {

struct FrameObject {
    Identity identity;
    Box box;
    Vec2 from;
    TypeId type{};
    bool exists = false;
    bool active = false;
    bool moved = false;
    bool curious = false;
    bool pooled = false;  ///< It belongs to a bullet pool, whether in flight or not.

    /// A free pool slot exists, but is nothing that a user placed or can see in play.
    [[nodiscard]] bool onStage() const { return exists && (active || !pooled); }
};

struct FramePair {
    Identity a;
    Identity b;
    Slot slotA = 0;
    Slot slotB = 0;
    Frames age = 0;  ///< 0 on the frame that it begins.
    bool inPassing = false;
};

struct PoolPicture {
    struct Place {
        Identity bullet;  ///< The one in it now, or the last one.
        std::uint32_t lives = 0;
        bool live = false;
    };

    Key weapon{};
    Box muzzle;
    PoolCounts counts;
    std::vector<Place> places;
};

/// An immutable picture of one step: boxes and flags as they stood when pairs were found, and what followed.
/// Everything that draws, prints or checks a run reads frames and nothing else.
struct Frame {
    FrameNumber number = 0;
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const Names> names;
    TypeMatrix matrix;    ///< As a script has left it.
    TypeSet pathMatters;  ///< The types that are filed along their paths: swept ones, and those that meet one.
    Box view;

    std::vector<FramePair> pairs;
    std::vector<FramePair> ended;  ///< Their slots may have new owners.
    WorkCounts counts;
    std::vector<PoolPicture> pools;
    std::vector<Count> tallies;  ///< So far, by `TypePair::index`: reactions that deactivated, or else pairs begun.

    // The rest is recorded only at full detail.

    std::vector<FrameObject> objects;  ///< By slot.
    Funnel funnel;
    std::vector<Count> cellTests;              ///< By `TypePair::index`.
    std::vector<std::uint32_t> testsBy;        ///< The overlap tests that each slot asked for.
    std::vector<std::pair<Slot, Slot>> tests;  ///< Who tested whom: the first `mostTestsListed`.
    static constexpr std::size_t mostTestsListed = 20'000;
    std::optional<GridPicture> grid;
    std::vector<BodyOutline> bodies;

    [[nodiscard]] std::string nameOf(Identity identity) const { return names->of(identity); }

    /// Searches all the objects on stage.
    [[nodiscard]] std::optional<Slot> slotOf(Identity identity) const
    {
        for (Slot slot = 0; slot < objects.size(); ++slot) {
            if (objects[slot].identity == identity && objects[slot].onStage()) return slot;
        }
        return std::nullopt;
    }
};

using FramePtr = std::shared_ptr<const Frame>;

}  // namespace broadscope
