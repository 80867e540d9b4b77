#include "core/sim/reactions.h"

#include "core/sim/push_apart.h"

#include <algorithm>
#include <iterator>

namespace broadscope {

void Reactions::resetTallies()
{
    m_tallies.assign(TypePair::cellCount(m_sim.setup().types.size()), 0);
}

void Reactions::tallyBegins()
{
    for (const Pair& pair : m_sim.world.contacts().begun()) {
        const Reaction* reaction = m_sim.setup().reactionOf(cellOf(pair));
        if (reaction == nullptr || !reaction->deactivates()) ++m_tallies[cellOf(pair).index()];
    }
}

void Reactions::react()
{
    if (m_sim.setup().reactions.empty()) return;
    gatherEncounters();
    for (const Encounter& encounter : m_encounters) carryOut(encounter);
}

std::span<const Pair> Reactions::strikes()
{
    const std::span<const Pair> pairs = m_sim.world.contacts().pairs();
    const auto passes = [this](const Pair& pair) { return passesOneWay(m_sim, pair); };
    if (m_sim.setup().weapons.empty() || std::ranges::none_of(pairs, passes)) return pairs;
    m_strikes.clear();
    std::ranges::remove_copy_if(pairs, std::back_inserter(m_strikes), passes);
    return m_strikes;
}

void Reactions::respawnThoseDue()
{
    std::erase_if(m_respawns, [this](const Respawn& respawn) {
        if (respawn.frame > m_sim.frame) return false;
        Actor* actor = m_sim.actors.find(respawn.key);
        if (actor != nullptr && !m_sim.objects()[actor->id].active) m_sim.actors.respawn(*actor);
        return true;
    });
}

void Reactions::gatherEncounters()
{
    m_encounters.clear();
    m_encounters.reserve(m_sim.objects().slotCount());
    for (Pair pair : m_sim.world.contacts().pairs()) {
        const Reaction* reaction = m_sim.setup().reactionOf(cellOf(pair));
        if (reaction == nullptr || reaction->kind == ReactionKind::Report) continue;
        if (m_sim.bulletPools.isOwnedBy(pair.a, pair.b) || m_sim.bulletPools.isOwnedBy(pair.b, pair.a)) continue;
        if (reaction->kind == ReactionKind::Block && box2dBlocks(pair)) continue;
        if (reaction->deactivates() && passesOneWay(m_sim, pair)) continue;
        if (compareIds(pair.a, pair.b) > 0) std::swap(pair.a, pair.b);
        m_encounters.push_back({pair, cellOf(pair), reaction, reaction->deactivates() ? 0 : pushOrderOf(m_sim, pair)});
    }
    std::ranges::sort(m_encounters, [this](const Encounter& x, const Encounter& y) {
        if (x.order != y.order) return x.order < y.order;
        return (x.pair.a != y.pair.a ? compareIds(x.pair.a, y.pair.a) : compareIds(x.pair.b, y.pair.b)) < 0;
    });
}

std::strong_ordering Reactions::compareIds(ObjectId a, ObjectId b)
{
    m_sim.names->spell(m_sim.actors.identityIn(a.slot), m_oneId);
    m_sim.names->spell(m_sim.actors.identityIn(b.slot), m_otherId);
    return m_oneId <=> m_otherId;
}

TypePair Reactions::cellOf(const Pair& pair) const
{
    return {m_sim.objects().typeIn(pair.a.slot), m_sim.objects().typeIn(pair.b.slot)};
}

bool Reactions::bothActive(const Pair& pair) const
{
    const ObjectStore& objects = m_sim.objects();
    return objects.contains(pair.a) && objects.contains(pair.b) && objects[pair.a].active && objects[pair.b].active;
}

bool Reactions::box2dBlocks(const Pair& pair) const
{
    const auto hasBody = [this](ObjectId id) { return m_sim.objects()[id].movedBy == MovedBy::Caller; };
    return hasBody(pair.a) && hasBody(pair.b);
}

void Reactions::carryOut(const Encounter& encounter)
{
    // An earlier pair may have used one of them up: one coin, one collector.
    if (!bothActive(encounter.pair)) return;
    const Reaction& reaction = *encounter.reaction;
    if (!reaction.deactivates()) return pushApart(m_sim, encounter.pair, reaction.kind == ReactionKind::Bounce);
    ObjectId first = encounter.pair.a;
    ObjectId second = encounter.pair.b;
    if (m_sim.objects()[first].type != encounter.cell.first()) std::swap(first, second);
    const bool firstGoes = reaction.kind != ReactionKind::DeactivateSecond;
    const bool secondGoes = reaction.kind != ReactionKind::DeactivateFirst;
    // So that a bullet's contact list says what it died of.
    if (firstGoes) m_sim.bulletPools.beginTouch(first, second);
    if (secondGoes) m_sim.bulletPools.beginTouch(second, first);
    if (firstGoes) deactivate(first, reaction.respawn);
    if (secondGoes) deactivate(second, reaction.respawn);
    ++m_tallies[encounter.cell.index()];
}

void Reactions::deactivate(ObjectId id, Frames respawn)
{
    const Actor* actor = m_sim.actors.actorIn(id.slot);
    if (actor == nullptr) {
        m_sim.bulletPools.retire(id, Retirement::Hit);
        return;
    }
    m_sim.objects().setActive(id, false);
    if (respawn == 0) return;
    m_respawns.reserve(m_sim.level.objects.size());
    m_respawns.push_back({m_sim.frame + respawn, actor->key});
}

}  // namespace broadscope
