#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// Carries out what the matrix cells say that their pairs do, and keeps a tally for each cell.
class Reactions {
public:
    explicit Reactions(SimulationState& sim) : m_sim(sim) {}

    /// Starts the tallies again, for the level's present types.
    void resetTallies();

    /// Counts the pairs that have just begun. Called after every search for pairs.
    void tallyBegins();

    /// Carries out the reactions. Pairs that are equally urgent are taken in the order of their ids, so that the
    /// strategy cannot change the outcome.
    void react();

    /// Returns the pairs that can stop a bullet: all but those that pass through a one-way platform.
    [[nodiscard]] std::span<const Pair> strikes();

    void respawnThoseDue();

    /// Returns the tally of each cell, by `TypePair::index`.
    [[nodiscard]] const std::vector<Count>& tallies() const { return m_tallies; }

private:
    struct Encounter {
        Pair pair;  ///< Here `a` has the lower id.
        TypePair cell;
        const Reaction* reaction = nullptr;
        float order = 0;  ///< See `pushOrderOf`.
    };

    struct Respawn {
        FrameNumber frame = 0;
        Key key{};
    };

    void gatherEncounters();
    [[nodiscard]] std::strong_ordering compareIds(ObjectId a, ObjectId b);
    [[nodiscard]] TypePair cellOf(const Pair& pair) const;
    [[nodiscard]] bool bothActive(const Pair& pair) const;
    [[nodiscard]] bool box2dBlocks(const Pair& pair) const;
    void carryOut(const Encounter& encounter);
    void deactivate(ObjectId id, Frames respawn);

    SimulationState& m_sim;
    std::vector<Count> m_tallies;
    std::vector<Encounter> m_encounters;
    std::vector<Pair> m_strikes;
    std::vector<Respawn> m_respawns;
    std::string m_oneId;
    std::string m_otherId;
};

}  // namespace broadscope
