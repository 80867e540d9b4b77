#include "core/reach/local_world.h"

#include "core/shapes/narrow_phase.h"
#include "core/sim/platform_player.h"

namespace broadscope {
namespace {

Level playerAlone(const StillLevel& still)
{
    Level level{.setup = still.setup};
    level.add(still.player);
    return level;
}

}  // namespace

LocalWorld::LocalWorld(const StillLevel& level)
    : m_level(level), m_simulation(playerAlone(level)), m_playerId(m_simulation.state().actors.find(playerKey)->id)
{
    loadRound(player().box);
}

void LocalWorld::restore(const PlayerSnapshot& snapshot)
{
    m_simulation.restore(playerKey, snapshot);
    loadRound(player().box);
}

std::optional<Setback> LocalWorld::step(Buttons buttons)
{
    const SimulationState& sim = m_simulation.state();
    loadRound(player().box.grownBy((std::abs(player().velocity.x) + std::abs(player().velocity.y)) / stepsPerSecond));
    m_simulation.step({buttons});
    const bool wasSentBack = sim.setbacks && sim.setbacks->back().frame == sim.frame;
    return wasSentBack ? std::optional(sim.setbacks->back()) : std::nullopt;
}

bool LocalWorld::isStanding() const
{
    const Actor& actor = *m_simulation.state().actors.find(playerKey);
    const bool isOnLadderTop = actor.state.supported && player().velocity.y == 0;
    return !actor.state.jumping &&
           (actor.state.onSlope || actor.state.climbing || groundUnder(m_simulation.state(), actor) ||
            (isOnLadderTop && !m_simulation.state().ladders.empty()));
}

bool LocalWorld::touches(const StillLevel::Target& target) const
{
    return overlaps(player().box.grownBy(1), target.object.box) &&
           hasGotTo(m_simulation.state().objects().placedShapeIn(m_playerId.slot), target.object.startShape(),
                    target.blocks);
}

/// Makes sure that the simulation has all that lies in and near an area. It loads far more, so that it seldom must.
void LocalWorld::loadRound(const Box& area)
{
    const float side = m_level.squareSide;
    const Box needed = area.grownBy(side / 8);
    if (m_loaded && m_loaded->contains(needed.position()) && m_loaded->contains(needed.position() + needed.size()))
        return;
    const Space& space = m_level.setup.space;
    // In a wrapping world, what lies across a seam is near too.
    m_loaded = space.wraps() ? united(space.bounds, needed).grownBy(length(space.bounds.size()))
                             : united(Square::at(area.centre(), side).box(side).grownBy(side / 2), needed);
    m_nearObstacles = m_level.obstacleIndex.near(*m_loaded);
    m_nearTargets = m_level.targetIndex.near(*m_loaded);

    Edit edit;
    std::vector<Key> freed;
    std::erase_if(m_keys, [&](const auto& loaded) {
        const bool isFar = !std::ranges::binary_search(m_nearObstacles, loaded.first);
        if (isFar) edit.remove(freed.emplace_back(loaded.second));
        return isFar;
    });
    std::size_t keysUsed = m_simulation.state().level.keysUsed;
    for (const std::size_t index : m_nearObstacles) {
        if (m_keys.contains(index)) continue;
        LevelObject object = m_level.obstacles[index].object;
        object.key = m_keys[index] = m_freeKeys.empty() ? keyAt(keysUsed++) : m_freeKeys.back();
        if (!m_freeKeys.empty()) m_freeKeys.pop_back();
        edit.put(object);
    }
    m_freeKeys.insert(m_freeKeys.end(), freed.begin(), freed.end());
    m_simulation.apply(std::move(edit));
}

bool hasGotTo(const shapes::PlacedShape& player, const shapes::PlacedShape& target, bool isSolid)
{
    // A mere graze could come out otherwise in the whole level.
    constexpr float graze = 0.25F;
    return shapes::nearestApproach(player.atRest(), target.atRest()).depth > (isSolid ? -graze : graze);
}

}  // namespace broadscope
