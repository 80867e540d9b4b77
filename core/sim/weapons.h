#pragma once

#include "core/sim/simulation_state.h"

namespace broadscope {

/// The level's weapons in play, each with its trigger and its pool.
class Weapons {
public:
    struct Mount {
        Weapon weapon;
        BulletPool* pool = nullptr;
        Trigger trigger;
    };

    explicit Weapons(SimulationState& sim) : m_sim(sim) {}

    /// Updates the weapons from the level. A weapon keeps its bullets in flight unless its pool has to be made again.
    void takeFromLevel();

    void fire(bool keyDown);

    [[nodiscard]] std::span<const Mount> mounts() const { return m_mounts; }
    [[nodiscard]] Box muzzleOf(const Weapon& weapon) const;

private:
    void dismount(const Mount& mount);
    void givePool(Mount& mount);
    [[nodiscard]] const Actor* ownerOf(const Weapon& weapon) const;
    [[nodiscard]] Vec2 aimOf(const Weapon& weapon, const Box& muzzle);

    SimulationState& m_sim;
    std::vector<Mount> m_mounts;
    /// The last bullet number of each pool that is gone, so that a weapon which comes back by undo does not repeat its
    /// bullets' ids.
    std::map<Key, std::uint64_t> m_lastNumbers;
};

}  // namespace broadscope
