#include "core/sim/actor_registry.h"

#include <limits>
#include <utility>

namespace broadscope {

void ActorRegistry::add(const LevelObject& object)
{
    if (indexOf(object.key) >= m_actors.size()) m_actors.resize(indexOf(object.key) + 1);
    Actor& actor = m_actors[indexOf(object.key)];
    actor = {.key = object.key,
             .id = m_objects.create({object.type, object.box, object.startVelocity(), object.active}),
             .state = {.random = Random::seededBy(object.id)}};
    m_identities.resize(m_objects.slotCount());
    m_identities[actor.id.slot] = {object.key};
    if (object.trueShape) {
        m_objects.setShape(actor.id, object.trueShape.collider(), object.pose);
        m_objects.setSpin(actor.id, object.startSpin());
    }
    applySettings(actor, object);
}

void ActorRegistry::remove(Key key)
{
    Actor& actor = m_actors.at(indexOf(key));
    m_physics.setBody(actor.id.slot, {});
    m_objects.destroy(actor.id);
    m_outlines.set(key, {});
    m_rolesChanged = m_rolesChanged || actor.behaviour.steers();
    actor = {};
}

void ActorRegistry::change(const LevelObject& before, const LevelObject& after)
{
    Actor& actor = m_actors.at(indexOf(after.key));
    const bool placed = after.origin() != before.origin() || after.pose.angle != before.pose.angle ||
                        !after.trueShape != !before.trueShape;
    const bool redirected = after.startVelocity() != before.startVelocity() || after.body != before.body ||
                            after.behaviour.kind != before.behaviour.kind;
    if (!after.trueShape) m_objects.removeShape(actor.id);
    if (after.trueShape && after.trueShape != before.trueShape)
        m_objects.setShape(actor.id, after.trueShape.collider(), placed ? after.pose : m_objects.poseOf(actor.id));
    if (after.trueShape && (placed || redirected || after.startSpin() != before.startSpin()))
        m_objects.setSpin(actor.id, after.startSpin());
    if (placed || (after.behaviour != before.behaviour && after.behaviour.kind == BehaviourKind::Orbit)) {
        putAt(actor, {after.origin(), after.pose.angle});
        actor.state = {.facing = actor.state.facing, .random = actor.state.random};
    }
    if (placed) actor.returnsTo.reset();
    if (placed || redirected) m_objects.setVelocity(actor.id, after.startVelocity());
    if (!after.trueShape && (before.trueShape || after.box.size() != before.box.size()))
        m_objects.resize(actor.id, after.box.size());
    if (after.type != before.type) m_objects.retype(actor.id, after.type);
    if (after.active != before.active) m_objects.setActive(actor.id, after.active);
    applySettings(actor, after);
}

void ActorRegistry::respawn(Actor& actor)
{
    m_objects.setActive(actor.id, true);
    putAt(actor, actor.start);
    startMoving(actor);
    actor.state = {.random = actor.state.random};
}

void ActorRegistry::hold(const Actor& actor)
{
    const Object& object = m_objects[actor.id];
    putAt(actor, object.hasShape ? m_objects.poseBeforeOf(actor.id) : shapes::Pose{object.from});
    startMoving(actor);
}

void ActorRegistry::putAt(const Actor& actor, shapes::Pose pose)
{
    if (m_objects[actor.id].hasShape) return m_objects.jumpToPose(actor.id, pose);
    m_objects.jumpTo(actor.id, pose.at);
}

void ActorRegistry::startMoving(const Actor& actor)
{
    m_objects.setVelocity(actor.id, actor.startVelocity);
    if (m_objects[actor.id].hasShape) m_objects.setSpin(actor.id, actor.startSpin);
}

void ActorRegistry::nameBullet(Slot slot, Identity identity)
{
    m_identities.resize(m_objects.slotCount());
    m_identities[slot] = identity;
}

const Actor* ActorRegistry::find(Key key) const
{
    const bool present = indexOf(key) < m_actors.size() && m_actors[indexOf(key)].id != ObjectId{};
    return present ? &m_actors[indexOf(key)] : nullptr;
}

Actor* ActorRegistry::find(Key key)
{
    return std::as_const(*this).find(key) != nullptr ? &m_actors[indexOf(key)] : nullptr;
}

const Actor* ActorRegistry::actorIn(Slot slot) const
{
    const Actor* actor = find(identityIn(slot).key);
    return actor != nullptr && actor->id == m_objects.idOf(slot) ? actor : nullptr;
}

Actor* ActorRegistry::actorIn(Slot slot)
{
    const Actor* actor = std::as_const(*this).actorIn(slot);
    return actor != nullptr ? find(actor->key) : nullptr;
}

std::span<const Key> ActorRegistry::steered()
{
    updateRoles();
    return m_steered;
}

std::span<const Key> ActorRegistry::players()
{
    updateRoles();
    return m_players;
}

std::optional<Box> ActorRegistry::nearestPlayer(Vec2 point, const Space& space)
{
    updateRoles();
    std::optional<Box> nearest;
    float shortest = std::numeric_limits<float>::infinity();
    for (const Key key : m_players) {
        const Object& player = m_objects[m_actors[indexOf(key)].id];
        const float distance = length(space.shortestWay(point, player.box.centre()));
        if (!player.active || distance >= shortest) continue;
        shortest = distance;
        nearest = player.box;
    }
    return nearest;
}

const shapes::Collider* ActorRegistry::outlineIn(Slot slot)
{
    const Actor* actor = actorIn(slot);
    return actor != nullptr ? m_outlines.find(actor->key, m_objects[actor->id].box.size()) : nullptr;
}

void ActorRegistry::applySettings(Actor& actor, const LevelObject& object)
{
    m_rolesChanged = m_rolesChanged || actor.behaviour.kind != object.behaviour.kind || actor.body != object.body;
    actor.start = {object.origin(), object.pose.angle};
    actor.startSpin = object.startSpin();
    actor.oneWay = object.oneWay;
    actor.probe = {};
    if (object.trueShape && object.behaviour.kind == BehaviourKind::PlatformPlayer) {
        const float scale = std::max(0.5F, 1 - 2 * probeInsetFor(object.body) / object.box.width);
        actor.probe = object.trueShape.scaledBy({scale, scale});
    }
    actor.startVelocity = object.startVelocity();
    actor.body = object.body;
    actor.behaviour = object.behaviour;
    m_outlines.set(object.key, object.shape);

    const BehaviourKind kind = object.behaviour.kind;
    m_objects.setMotion(actor.id, object.body == BodyKind::None ? MovedBy::Engine : MovedBy::Caller,
                        object.behaviour.isPlayer() ? AtEdge::Stop : AtEdge::Bounce);
    m_physics.setBody(actor.id.slot,
                      {.kind = object.body,
                       .falls = kind != BehaviourKind::TopDownPlayer && kind != BehaviourKind::Orbit,
                       .steered = object.behaviour.steers(),
                       .shape = object.shape,
                       .collider = object.trueShape ? std::optional(object.trueShape.collider()) : std::nullopt,
                       .oneWay = object.oneWay});
}

void ActorRegistry::updateRoles()
{
    if (!std::exchange(m_rolesChanged, false)) return;
    m_steered.clear();
    m_players.clear();
    for (const Actor& actor : m_actors) {
        if (actor.behaviour.steers() && actor.body != BodyKind::Static) m_steered.push_back(actor.key);
        if (actor.behaviour.isPlayer()) m_players.push_back(actor.key);
    }
}

}  // namespace broadscope
