#pragma once

#include "core/reach/reach.h"
#include "core/sim/simulation.h"

namespace broadscope {

/// The states that a search has brought the player to, and the moves between them.
struct MoveGraph {
    enum class StateId : std::uint32_t { Start };

    /// A press from a state.
    struct Move {
        StateId from = StateId::Start;
        Press press;
    };

    struct State {
        PlayerSnapshot snapshot;
        Box box;
        Move arrival;
        std::uint32_t cost = 0;  ///< The frames from the start, and a little more for each jump and turn.
        bool stands = false;
        bool leaps = false;    ///< It is on the longest jump from a ledge.
        bool escapes = false;  ///< A move from here gets to a door or a goal, or sends the player back to its start.
    };

    struct Fall {
        Move move;
        Vec2 at;
    };

    std::vector<State> states;
    std::vector<std::pair<StateId, StateId>> edges;
    /// For each target, the first few moves that touch it.
    std::vector<std::vector<Move>> touches;
    std::vector<Fall> falls;
    bool isComplete = true;  ///< False if the search stopped at its limit.

    [[nodiscard]] const State& operator[](StateId id) const { return states[static_cast<std::size_t>(id)]; }
    [[nodiscard]] State& operator[](StateId id) { return states[static_cast<std::size_t>(id)]; }

    /// Returns the route that ends with a move.
    [[nodiscard]] Route routeTo(Move last) const
    {
        Route route{last.press};
        for (; last.from != StateId::Start; route.push_back(last.press)) last = (*this)[last.from].arrival;
        std::ranges::reverse(route);
        return route;
    }
};

}  // namespace broadscope
