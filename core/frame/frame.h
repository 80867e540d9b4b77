#pragma once

#include "core/broadphase/funnel.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/game_snapshot.h"
#include "core/frame/grid_snapshot.h"
#include "core/frame/pair_test_log.h"
#include "core/frame/phase.h"
#include "core/frame/pool_snapshot.h"
#include "core/frame/setback.h"
#include "core/frame/shapes.h"
#include "core/frame/source_info.h"
#include "core/frame/strategy_snapshot.h"
#include "core/level/level.h"
#include "core/physics/solid_contact.h"
#include "core/shapes/placed_shape.h"

#include <memory>

namespace broadscope {

struct EngineState;

struct FrameObject {
    Identity identity;
    Box box;
    Vec2 from;
    FrameNumber filedAt = 0;  ///< When it last entered a node of the grid.
    std::uint32_t tests = 0;  ///< The overlap tests that it asked for.
    TypeId type{};
    bool exists = false;
    bool active = false;
    bool moved = false;
    bool curious = false;
    bool pooled = false;  ///< It belongs to a bullet pool, whether in flight or not.

    /// Returns true if it is something that a user placed or can see in play. A free pool slot exists, but is neither.
    [[nodiscard]] bool isPresent() const { return exists && (active || !pooled); }

    friend bool operator==(const FrameObject&, const FrameObject&) = default;
};

struct FramePair {
    Identity a;
    Identity b;
    Slot slotA = 0;
    Slot slotB = 0;
    Frames age = 0;  ///< 0 on the frame that it begins.
    bool inPassing = false;

    friend bool operator==(const FramePair&, const FramePair&) = default;
};

/// Two objects whose bounding boxes overlap, but whose shapes do not. The lower slot comes first.
struct RejectedCandidate {
    Slot slotA = 0;
    Slot slotB = 0;

    friend auto operator<=>(const RejectedCandidate&, const RejectedCandidate&) = default;
};

/// What seldom changes from one frame to the next.
struct FrameContext {
    std::shared_ptr<const Setup> setup;
    std::shared_ptr<const Names> names;
    std::shared_ptr<const Shapes> shapes;
    std::shared_ptr<const CollisionRules> rules = levelRules();
    FrameContents holds;
    TypeMatrix matrix;                         ///< As a script has left it.
    TypeSet pathMatters;                       ///< The swept types and those that interact with one.
    std::shared_ptr<const Setbacks> setbacks;  ///< Null until there is one.

    friend bool operator==(const FrameContext&, const FrameContext&) = default;
};

/// What a step did, which is the same whenever it is run.
struct FrameState {
    FrameNumber number = 0;
    Box view;
    std::vector<FramePair> pairs;  ///< As the engine reported them, right or wrong, in the order of their slots.
    std::vector<FramePair> ended;  ///< Their slots may have new owners.
    /// In the order of their slots. Those whose objects are both still are kept from the last frame, as pairs are.
    std::vector<RejectedCandidate> rejected;
    WorkCounts counts;
    Count shapeTests = 0;  ///< The candidates that the narrow phase tested.
    std::vector<PoolSnapshot> pools;
    std::vector<Count> tallies;  ///< So far, by `TypePair::index`: reactions that deactivated, or else pairs begun.

    // The rest is recorded only at full detail.

    std::vector<FrameObject> objects;  ///< By slot.
    std::vector<FramePose> poses;      ///< By slot. It is empty if no object has a true shape.
    Funnel funnel;
    std::vector<Count> cellTests;      ///< By `TypePair::index`.
    std::optional<GridSnapshot> grid;  ///< The nodes and PCLs, which a captured game can have too.
    StrategySnapshot snapshot;         ///< The insides of any other strategy.
    std::vector<BodyOutline> bodies;
    /// Where the simulation's solid objects pushed on each other since the last frame's pairs were found. Each contact
    /// is there from both sides, and they are in the order of their slots.
    std::vector<SolidContact> pushes;
    /// The start of the array of slots that the update walks. A captured game has none.
    std::vector<Slot> order;

    static constexpr std::size_t longestOrder = 1024;

    friend bool operator==(const FrameState&, const FrameState&) = default;
};

/// An immutable snapshot of one step: boxes and flags as they stood when pairs were found, and what followed.
/// Everything that draws, prints or checks a run reads frames and nothing else.
struct Frame : FrameContext, FrameState {
    PhaseMicroseconds phaseTimes{};
    /// The log of pair tests. It is null for a frame that the history has packed, until the run is replayed.
    std::shared_ptr<const PairTestLog> queries;
    /// A captured game's details. It is null unless `holds.gameDetails`.
    std::shared_ptr<const GameSnapshot> game;
    /// What the game's engine said of its bodies, contacts, events and queries. It is null unless
    /// `holds.engineDetails`.
    std::shared_ptr<const EngineState> engine;

    [[nodiscard]] bool pairsAreCandidates() const { return rules->pairsAre == PairsAre::Candidates; }

    [[nodiscard]] std::string nameOf(Identity identity) const { return names->of(identity); }
    [[nodiscard]] std::string nameIn(Slot slot) const;

    /// Returns how many pairs of bounding boxes overlap, among objects that can be a pair.
    [[nodiscard]] Count candidates() const { return pairs.size() + rejected.size(); }

    /// Returns the true shape of the object in a slot, or null for a plain box. `poses[slot]` says where it is.
    [[nodiscard]] const TrueShape* trueShapeIn(Slot slot) const
    {
        const bool has = slot < poses.size() && poses[slot].hasShape;
        return has ? &shapes->trueShapes[shapes->bySlot ? slot : indexOf(objects[slot].identity.key)] : nullptr;
    }

    /// Returns the true shape or the plain box in a slot, with its path. The frame must outlive it.
    [[nodiscard]] shapes::PlacedShape placedShapeIn(Slot slot) const;

    /// Returns true if the object in a slot holds only what comes down on it from above.
    [[nodiscard]] bool isOneWay(Slot slot) const;

    /// Returns true if the object in a slot moved or turned along a path in this step.
    [[nodiscard]] bool travelled(Slot slot) const
    {
        return trueShapeIn(slot) != nullptr ? poses[slot].now != poses[slot].before
                                            : objects[slot].from != objects[slot].box.position();
    }

    /// Returns the area in which an object can have pairs: its box, and its path too if swept types are involved.
    [[nodiscard]] Path reachOf(Slot slot) const;

    /// Returns the slot of an object that is present. It searches all the objects.
    [[nodiscard]] std::optional<Slot> slotOf(Identity identity) const;

    /// Returns the object with this id, or the bullet of one of the frame's weapons, whether it is in flight or not.
    [[nodiscard]] std::optional<Identity> identityNamed(std::string_view id) const;

    /// Returns true if `pushes` has the object, or has the two objects together.
    [[nodiscard]] bool wasPushed(Slot slot, std::optional<Slot> by = std::nullopt) const;

    /// Returns how many times the engine reported the pair.
    [[nodiscard]] std::size_t timesReported(Slot a, Slot b) const;
};

}  // namespace broadscope
