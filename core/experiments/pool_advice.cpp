#include "core/experiments/pool_advice.h"

#include "core/base/text.h"
#include "core/sim/simulation.h"

namespace broadscope {
namespace {

PoolAdvice adviceFor(const Weapon& weapon, const PoolCounts& counts, bool stillClimbing, bool wasPlayed)
{
    const std::uint32_t capacity = weapon.pool.capacity;
    const auto needed = static_cast<std::uint32_t>(counts.highWater);
    const std::uint32_t ample = needed + needed / 4 + 1;
    const std::string peak = "Up to " + counted(needed, "bullet") + " would be in flight at once";
    const auto advice = [&](std::uint32_t recommended, const std::string& reason) {
        return PoolAdvice{weapon.key, weapon.id, capacity, needed, recommended, reason};
    };
    if (needed == 0) return advice(capacity, "It did not fire in these frames.");
    if (stillClimbing)
        return advice(
            capacity,
            "None of its " + counted(needed, "bullet") +
                " was retired, so no capacity is known to be enough. Give them a lifetime, or run more frames.");
    if (needed > capacity) {
        const char* const loss =
            weapon.pool.whenFull == WhenFull::Refuse
                ? "refuse shots"
                : (weapon.pool.whenFull == WhenFull::Oldest ? "cut bullets short" : "have to grow in play");
        return advice(ample, peak + ", so " + counted(capacity, "slot") + " will " + loss + '.');
    }
    // From wherever the player starts, the bullets may hit something at once.
    if (weapon.trigger.every == 0 && !wasPlayed)
        return advice(capacity, peak + " with the key held where it starts. Tune a saved run to see what play needs.");
    if (capacity > 2 * ample)
        return advice(ample, peak + ", so " + grouped(capacity - needed) + " of its slots are never used.");
    return advice(capacity, peak + ", which fits.");
}

}  // namespace

std::string describe(const PoolAdvice& advice)
{
    const std::string id = inQuotes(advice.id);
    return (advice.recommended == advice.capacity ? "Leave " + id + " at " : "Give " + id + ' ') +
           counted(advice.recommended, "slot") + ". " + advice.reason;
}

std::optional<std::vector<PoolAdvice>> advisePools(Level level, FrameNumber last, const Progress& progress)
{
    std::vector<PoolAdvice> advice;
    const std::vector<Weapon> weapons = level.setup.weapons;
    if (weapons.empty()) return advice;
    const Inputs inputs{{.fire = level.recording.empty()}};
    changeEverySetup(level, [](Setup& setup) {
        for (Weapon& weapon : setup.weapons) weapon.pool.whenFull = WhenFull::Grow;
    });
    Simulation simulation(std::move(level));
    for (FrameNumber frame = 0; frame < last; ++frame) {
        if (!progress(static_cast<double>(frame) / static_cast<double>(last))) return std::nullopt;
        simulation.step(inputs);
    }
    for (const Weapons::Mount& mount : simulation.weapons().mounts()) {
        const auto weapon = std::ranges::find(weapons, mount.weapon.key, &Weapon::key);
        if (weapon == weapons.end() || !weapon->pool.pooled) continue;
        const PoolCounts& counts = mount.pool->counts();
        const bool firesOn = !weapon->trigger.shots || counts.fired < *weapon->trigger.shots;
        advice.push_back(adviceFor(*weapon, counts, firesOn && counts.live == counts.fired, !inputs.buttons.fire));
    }
    return advice;
}

}  // namespace broadscope
