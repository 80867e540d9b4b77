#pragma once

#include "core/level/edit.h"
#include "core/reach/box_index.h"

namespace broadscope {

/// A level as its player meets it when nothing else moves. A search can then try any move from any place, at any time.
struct StillLevel {
    /// What to make of moving platforms, crates, and walls that a script moves or switches.
    enum class Movers : std::uint8_t {
        Hinder,  ///< Platforms are gone, and the rest stay where they are. What can be reached then is certain.
        Help,    ///< Each can be stood on wherever it goes, and is never in the way. What cannot be reached is certain.
    };

    struct Obstacle {
        LevelObject object;
        bool blocks = false;  ///< It is solid or one-way. Otherwise it is a ladder or a hazard.
    };

    struct Target {
        LevelObject object;
        bool isWayOut = false;  ///< It is a door or a goal.
        bool blocks = false;
    };

    /// The level must have a player.
    StillLevel(const Level& level, Movers movers, std::optional<Key> alsoSought = {});

    [[nodiscard]] bool isPlatformer() const { return player.behaviour.kind == BehaviourKind::PlatformPlayer; }
    [[nodiscard]] float gravity() const { return player.behaviour.gravityIn(setup.gravity.y); }
    [[nodiscard]] bool isWall(const Obstacle& obstacle) const
    {
        return obstacle.blocks && !setup.isOneWay(obstacle.object);
    }

    Setup setup;
    LevelObject player;
    float squareSide;  ///< The size of the squares into which the search divides the level.
    std::vector<Obstacle> obstacles;
    std::vector<Target> targets;
    BoxIndex obstacleIndex{squareSide};
    BoxIndex targetIndex{squareSide};
    bool hasHelpers = false;  ///< The two choices of `Movers` differ for this level.
    Edit stilling;            ///< Turns the whole level into this one, for `Movers::Hinder`.
};

}  // namespace broadscope
