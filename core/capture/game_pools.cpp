#include "core/base/text.h"
#include "core/capture/frame_draft.h"
#include "core/formats/input_error.h"

namespace broadscope {
namespace {

/// Copies the pools from the frame before. Dropped frames take their events with them, so nothing is then known of a
/// slot until it is heard of again. A shot number of 0 marks that.
void carryPoolsOver(FrameDraft& draft)
{
    for (const PoolSnapshot& before : draft.previous->pools) {
        const Key name = draft.ids.renewed({before.weapon}, *draft.previous).key;
        PoolSnapshot& pool =
            draft.frame.pools.emplace_back(PoolSnapshot{name, before.muzzle, before.counts, 0, before.places});
        if (!draft.followsPrevious()) pool.counts.live = 0;
        for (PoolSnapshot::Place& place : pool.places) {
            place.bullet.key = name;
            if (place.object) place.object = draft.ids.renewed(*place.object, *draft.previous);
            if (!draft.followsPrevious()) place = {{name}, 0, place.lives};
        }
    }
}

PoolSnapshot& poolNamed(FrameDraft& draft, const std::string& name)
{
    std::vector<PoolSnapshot>& pools = draft.frame.pools;
    const Key key = draft.ids.keyOf(name);
    const auto found = std::ranges::find(pools, key, &PoolSnapshot::weapon);
    if (found != pools.end()) return *found;
    if (pools.size() == limits::tracePools)
        throw InputError({.cause = "there are more pools than the limit of " + grouped(limits::tracePools)});
    return pools.emplace_back(PoolSnapshot{key, Box::at(draft.frame.view.centre(), {})});
}

void growPool(const FrameDraft& draft, PoolSnapshot& pool, std::size_t capacity)
{
    if (capacity <= pool.places.size()) return;
    std::size_t total = capacity - pool.places.size();
    for (const PoolSnapshot& each : draft.frame.pools) total += each.places.size();
    if (total > limits::tracePoolSlots)
        throw InputError({.cause = "the pools have more slots than the limit of " + grouped(limits::tracePoolSlots)});
    pool.places.resize(capacity, {{pool.weapon}});
    pool.counts.capacity = pool.counts.created = capacity;
}

std::string slotText(const PoolEvent& event)
{
    return "Slot " + std::to_string(event.number) + " of the pool " + inQuotes(event.pool);
}

void fireSlot(FrameDraft& draft, PoolSnapshot& pool, const PoolEvent& event)
{
    PoolSnapshot::Place& place = pool.places[event.number];
    if (place.live) {
        draft.game.flaws.push_back({GameSnapshot::Flaw::Kind::DoubleFree, place.object.value_or(place.bullet),
                                    slotText(event) + " was given out while it was still in use.",
                                    pool.muzzle.centre()});
    }
    pool.counts.live += place.live ? 0 : 1;
    pool.counts.highWater = std::max(pool.counts.highWater, pool.counts.live);
    place = {{pool.weapon, static_cast<std::uint32_t>(++pool.counts.fired)}, 0, place.lives + 1, true};
    if (!event.id.empty()) place.object = Identity{draft.ids.keyOf(event.id)};
    if (const auto slot = place.object ? draft.slotOf(place.object->key) : std::nullopt)
        pool.muzzle = draft.frame.objects[*slot].box;
    pool.spawns.push_back({place.bullet, event.number, place.object});
}

void freeSlot(FrameDraft& draft, PoolSnapshot& pool, const PoolEvent& event)
{
    PoolSnapshot::Place& place = pool.places[event.number];
    if (!place.live && place.bullet.isBullet()) {
        const auto slot = place.object ? draft.slotOf(place.object->key) : std::nullopt;
        draft.game.flaws.push_back({GameSnapshot::Flaw::Kind::DoubleFree, place.object.value_or(place.bullet),
                                    slotText(event) + " was freed twice, so two later bullets will be given it.",
                                    (slot ? draft.frame.objects[*slot].box : pool.muzzle).centre()});
    }
    if (!std::exchange(place.live, false)) return;
    constexpr std::array outcomes{&PoolCounts::hit, &PoolCounts::offscreen, &PoolCounts::expired,
                                  &PoolCounts::recycled};
    --pool.counts.live;
    ++(pool.counts.*outcomes.at(static_cast<std::size_t>(event.why)));
    pool.despawns.push_back({.bullet = place.bullet, .place = event.number, .why = event.why});
}

void lookForLeaks(FrameDraft& draft, PoolSnapshot& pool)
{
    for (PoolSnapshot::Place& place : pool.places) {
        if (!place.live || !place.object) continue;
        const std::optional<Slot> slot = draft.slotOf(place.object->key);
        place.slot = slot.value_or(0);
        if (slot) continue;
        draft.game.flaws.push_back({GameSnapshot::Flaw::Kind::Leak, *place.object,
                                    inQuotes(draft.ids.names()->of(*place.object)) +
                                        " is gone from the game's objects, but still holds its slot.",
                                    pool.muzzle.centre()});
    }
}

}  // namespace

void addGamePools(FrameDraft& draft)
{
    if (draft.previous != nullptr) carryPoolsOver(draft);
    for (const PoolEvent& event : draft.record.pools) {
        PoolSnapshot& pool = poolNamed(draft, event.pool);
        if (event.kind == PoolEvent::Kind::Refuse) {
            ++pool.refusedNow;
            ++pool.counts.refused;
            continue;
        }
        growPool(draft, pool, event.number + (event.kind == PoolEvent::Kind::Capacity ? 0 : 1));
        if (event.kind == PoolEvent::Kind::Fire) fireSlot(draft, pool, event);
        if (event.kind == PoolEvent::Kind::Free) freeSlot(draft, pool, event);
    }
    for (PoolSnapshot& pool : draft.frame.pools) lookForLeaks(draft, pool);
}

}  // namespace broadscope
