#include "core/analysis/frame_audit.h"
#include "core/analysis/labels.h"
#include "core/base/text.h"

#include <set>

namespace broadscope {
namespace {

/// Checks that a bullet which was retired on its first frame was really near what it is said to have hit.
void checkContacts(FrameAudit& audit, const PoolSnapshot::Despawn& despawn)
{
    const Frame& frame = audit.frame();
    FrameObject bullet = frame.objects[despawn.slot];
    if (despawn.why != Retirement::Hit || despawn.age > 1 || bullet.identity != despawn.bullet || !bullet.active)
        return;
    // Box2D's contacts reach a little past the boxes, and its bodies need not go straight.
    constexpr float slack = 2;
    const auto ground = [](const FrameObject& object) { return united(object.box, object.box.movedTo(object.from)); };
    bullet.box = ground(bullet).grownBy(slack);
    bullet.from = bullet.box.position();
    for (const Slot slot : despawn.contacts) {
        FrameObject other = frame.objects[slot];
        other.box = ground(other);
        other.from = other.box.position();
        if (other.active && overlapOf(bullet, other, frame.setup->space).atEnd != OverlapResult::Certainty::No)
            continue;
        std::vector<Identity> objects{despawn.bullet};
        if (other.isPresent()) objects.push_back(other.identity);
        audit.report(objects, bullet.box.centre(),
                     inQuotes(frame.nameOf(despawn.bullet)) +
                         " was retired on its first frame: its contact list still held " +
                         inQuotes(frame.nameIn(slot)) + " from the last bullet in its slot.");
        return;
    }
}

/// When each slot of each pool was last freed.
struct FreedSlots {
    std::map<std::pair<Key, PoolSlot>, FrameNumber> frames;
};

}  // namespace

void findHitsAfterFree(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    if (!frame.rules->tolerant || frame.pairsAreCandidates()) return;
    auto& freed = audit.memory<FreedSlots>().frames;
    std::map<Identity, FrameNumber> spent;
    for (const PoolSnapshot& pool : frame.pools) {
        for (const PoolSnapshot::Despawn& despawn : pool.despawns) freed[{pool.weapon, despawn.place}] = frame.number;
        for (auto entry = freed.lower_bound({pool.weapon, 0});
             entry != freed.end() && entry->first.first == pool.weapon; ++entry) {
            if (const std::optional<Identity> object = pool.places[entry->first.second].object)
                spent[*object] = std::max(spent[*object], entry->second);
        }
    }
    for (const PoolSnapshot& pool : frame.pools) {
        for (const PoolSnapshot::Place& place : pool.places) {
            if (place.live && place.object) spent.erase(*place.object);
        }
    }
    for (const FramePair& pair : frame.pairs) {
        const auto found = spent.contains(pair.a) ? spent.find(pair.a) : spent.find(pair.b);
        if (found == spent.end() || frame.number - found->second <= frame.rules->lag) continue;
        audit.reportPair(pair.slotA, pair.slotB,
                         "are a pair, though " + labelOf(frame, found->first == pair.a ? pair.slotA : pair.slotB) +
                             " went back to its pool on frame " + std::to_string(found->second) + '.');
    }
}

void findStaleContacts(FrameAudit& audit)
{
    if (!audit.frame().holds.events) return;
    for (const PoolSnapshot& pool : audit.frame().pools) {
        for (const PoolSnapshot::Despawn& despawn : pool.despawns) checkContacts(audit, despawn);
    }
}

void findDoubleFrees(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    audit.reportFlaws(GameSnapshot::Flaw::Kind::DoubleFree);
    if (!frame.holds.events) return;
    for (const PoolSnapshot& pool : frame.pools) {
        std::set<Identity> freed;
        for (const PoolSnapshot::Despawn& despawn : pool.despawns) {
            if (freed.insert(despawn.bullet).second) continue;
            audit.report({despawn.bullet}, frame.objects[despawn.slot].box.centre(),
                         "The slot of " + inQuotes(frame.nameOf(despawn.bullet)) +
                             " was freed twice, so two later bullets will be given it.");
        }
    }
}

void findLeaks(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    audit.reportFlaws(GameSnapshot::Flaw::Kind::Leak);
    if (!frame.holds.view) return;
    const Box& view = frame.view;
    for (const PoolSnapshot& pool : frame.pools) {
        for (const PoolSnapshot::Place& place : pool.places) {
            if (!place.live) continue;
            const Box& box = frame.objects[place.slot].box;
            if (box.x <= view.right() && box.y <= view.bottom() && box.right() >= view.x && box.bottom() >= view.y)
                continue;
            audit.report({place.bullet}, nearestPoint(view, box.centre()),
                         inQuotes(frame.nameOf(place.bullet)) + " has left the view, but still holds its slot.");
        }
    }
}

void findExhaustedPools(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    for (const PoolSnapshot& pool : frame.pools) {
        if (pool.refusedNow == 0) continue;
        // Our own weapons refuse only when they are full, but a game may have other reasons.
        const bool wasFull = frame.holds.weapons || pool.counts.live >= pool.counts.capacity;
        const std::string slots = counted(pool.counts.capacity, "slot");
        const std::string state =
            wasFull ? ": all of its " + slots + " were in use."
                    : ", and ended the frame with " + grouped(pool.counts.live) + " of its " + slots + " in use.";
        audit.report({{pool.weapon}}, pool.muzzle.centre(),
                     "The pool of " + inQuotes(frame.nameOf({pool.weapon})) + " refused a shot" + state);
    }
}

}  // namespace broadscope
