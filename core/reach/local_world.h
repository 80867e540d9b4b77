#pragma once

#include "core/reach/still_level.h"
#include "core/sim/simulation.h"

namespace broadscope {

/// The real simulation of a player, holding only the obstacles near it. A step therefore costs the same in a level of
/// any size.
class LocalWorld {
public:
    /// `level` must outlive this.
    explicit LocalWorld(const StillLevel& level);

    [[nodiscard]] PlayerSnapshot snapshot() const { return m_simulation.snapshotOf(playerKey); }
    void restore(const PlayerSnapshot& snapshot);

    /// Runs one step. Returns the setback if the player met a hazard or fell out of the world.
    std::optional<Setback> step(Buttons buttons);

    [[nodiscard]] const Object& player() const { return m_simulation.state().objects()[m_playerId]; }
    [[nodiscard]] bool isStanding() const;

    /// Returns true if an obstacle that passes the test has its bounds in an area near the player.
    template <typename Test>
    [[nodiscard]] bool hasObstacleIn(const Box& area, Test test) const
    {
        return std::ranges::any_of(m_nearObstacles, [&](std::size_t index) {
            const StillLevel::Obstacle& obstacle = m_level.obstacles[index];
            return overlaps(obstacle.object.box, area) && test(obstacle);
        });
    }

    /// Returns the numbers of the targets that the player may be touching.
    [[nodiscard]] std::span<const std::size_t> nearTargets() const { return m_nearTargets; }
    [[nodiscard]] bool touches(const StillLevel::Target& target) const;

private:
    static constexpr Key playerKey{};

    void loadRound(const Box& area);

    const StillLevel& m_level;
    Simulation m_simulation;
    ObjectId m_playerId;
    std::optional<Box> m_loaded;
    std::vector<std::size_t> m_nearObstacles;
    std::vector<std::size_t> m_nearTargets;
    std::map<std::size_t, Key> m_keys;  ///< Of the obstacles that are loaded.
    std::vector<Key> m_freeKeys;
};

/// Returns true if a player has got to a target: it is clearly inside it, or against one that is solid.
bool hasGotTo(const shapes::PlacedShape& player, const shapes::PlacedShape& target, bool isSolid);

}  // namespace broadscope
