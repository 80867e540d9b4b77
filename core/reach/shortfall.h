#pragma once

#include "core/reach/move_graph.h"
#include "core/reach/still_level.h"

namespace broadscope {

/// Says how near the player gets to a target that it cannot reach.
class Shortfalls {
public:
    /// Both must outlive this.
    Shortfalls(const StillLevel& level, const MoveGraph& graph);

    [[nodiscard]] ReachFinding explain(const LevelObject& target) const;

private:
    struct Try {
        std::size_t state = 0;
        Vec2 gap;  ///< From the player to what it tries for. It is 0 on an axis where they overlap.
        bool isWalledOff = false;
    };

    /// Returns the state in which the player, or only its feet, is nearest to a box.
    [[nodiscard]] Try bestTryAt(const Box& goal, bool byFeet) const;
    [[nodiscard]] bool hasWallBetween(Vec2 from, Vec2 to) const;
    /// Returns the top of what lies under a target, within a jump of it.
    [[nodiscard]] std::optional<Box> ledgeUnder(const Box& target) const;

    const StillLevel& m_level;
    const MoveGraph& m_graph;
    BoxIndex m_states;
};

}  // namespace broadscope
