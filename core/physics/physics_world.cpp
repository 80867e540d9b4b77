#include "core/physics/physics_world.h"

#include "core/physics/contact_rules.h"
#include "core/physics/walkable.h"

namespace broadscope {

struct PhysicsWorld::Box2d {
    b2World world{{0, 0}};
    Box2dBodies bodies;
    ContactRules rules{bodies};

    Box2d()
    {
        world.SetContactFilter(&rules);
        world.SetContactListener(&rules);
    }

    ~Box2d() { bodies.clear(); }
    Box2d(const Box2d&) = delete;
    Box2d& operator=(const Box2d&) = delete;

    std::unique_ptr<Box2dBody>& inSlot(Slot slot)
    {
        if (slot >= bodies.size()) bodies.resize(slot + 1);
        return bodies[slot];
    }

    /// Calls `visit(slot, body)` in Box2D's own order, which no broad-phase setting can change.
    template <typename Visit>
    void forEachBody(Visit visit)
    {
        for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            const auto slot = static_cast<Slot>(body->GetUserData().pointer);
            visit(slot, *bodies[slot]);
        }
    }
};

PhysicsWorld::PhysicsWorld(ObjectStore& objects) : m_objects(objects), m_box2d(std::make_unique<Box2d>()) {}

PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::setBody(Slot slot, const BodySpec& spec)
{
    const bool hasBody = slot < m_box2d->bodies.size() && m_box2d->bodies[slot];
    if (hasBody ? m_box2d->bodies[slot]->spec() == spec : spec.kind == BodyKind::None) return;
    m_wakeAll = true;
    auto& body = m_box2d->inSlot(slot);
    body.reset();
    if (spec.kind == BodyKind::None) return;
    body = std::make_unique<Box2dBody>(m_box2d->world, slot, spec, BodyState::of(m_objects, slot), std::nullopt);
}

void PhysicsWorld::setGravity(Vec2 gravity)
{
    if (m_box2d->world.GetGravity() == toMetres(gravity)) return;
    m_box2d->world.SetGravity(toMetres(gravity));
    m_wakeAll = true;
}

void PhysicsWorld::setSolid(const TypeMatrix& solid)
{
    if (solid == m_box2d->rules.solid) return;
    m_box2d->rules.solid = solid;
    // Every contact has a dynamic body on one side.
    m_box2d->forEachBody([](Slot /*slot*/, Box2dBody& body) {
        if (body.spec().kind == BodyKind::Dynamic) body.refilter();
    });
    m_wakeAll = true;
}

void PhysicsWorld::setOneWayTypes(const TypeSet& types)
{
    m_wakeAll = m_wakeAll || types != m_box2d->rules.oneWayTypes;
    m_box2d->rules.oneWayTypes = types;
}

void PhysicsWorld::setSmoothsSeams(bool on)
{
    m_box2d->rules.smoothsSeams = on;
}

void PhysicsWorld::recordContactsIn(std::vector<SolidContact>* contacts)
{
    m_box2d->rules.pushes = contacts;
}

void PhysicsWorld::setOwner(Slot bullet, Slot owner)
{
    if (bullet < m_box2d->bodies.size() && m_box2d->bodies[bullet]) m_box2d->bodies[bullet]->setOwner(owner);
}

void PhysicsWorld::follow()
{
    m_box2d->forEachBody([this](Slot slot, Box2dBody& body) {
        if (body.follow(BodyState::of(m_objects, slot)) && !body.isBullet()) m_wakeAll = true;
    });
    if (!m_wakeAll) return;
    m_box2d->forEachBody([](Slot /*slot*/, Box2dBody& body) { body.body().SetAwake(true); });
    m_wakeAll = false;
}

void PhysicsWorld::step(BulletPools& bulletPools)
{
    if (m_box2d->world.GetBodyCount() == 0) return;
    follow();
    ContactRules& rules = m_box2d->rules;
    rules.begun.clear();
    rules.ended.clear();
    constexpr int velocityIterations = 8;
    constexpr int positionIterations = 3;
    m_box2d->world.Step(1 / stepsPerSecond, velocityIterations, positionIterations);

    m_box2d->forEachBody([this](Slot slot, Box2dBody& body) {
        if (!body.catchUp()) return;
        const ObjectId id = m_objects.idOf(slot);
        m_objects.setVelocity(id, body.known().velocity);
        if (!body.spec().collider) return m_objects.moveTo(id, body.known().box.position());
        m_objects.moveToPose(id, body.known().pose);
        m_objects.setSpin(id, body.known().spin);
    });
    // Ends first: a bullet that touched a wall and slid off it within the step has still hit it.
    for (const auto& touch : rules.ended)
        bulletPools.endTouch(m_objects.idOf(touch.bullet), m_objects.idOf(touch.other));
    for (const auto& touch : rules.begun)
        bulletPools.beginTouch(m_objects.idOf(touch.bullet), m_objects.idOf(touch.other));
}

std::optional<Vec2> PhysicsWorld::groundUnder(Slot slot) const
{
    if (slot >= m_box2d->bodies.size() || !m_box2d->bodies[slot]) return std::nullopt;
    b2Body& body = m_box2d->bodies[slot]->body();
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
        b2WorldManifold manifold{};
        edge->contact->GetWorldManifold(&manifold);
        // The normal points from the contact's first body to its second.
        const float downward =
            edge->contact->GetFixtureA()->GetBody() == &body ? manifold.normal.y : -manifold.normal.y;
        if (isWalkable({0, -downward}))
            return toPixels(edge->other->GetLinearVelocityFromWorldPoint(manifold.points[0]));
    }
    return std::nullopt;
}

BodyMotion PhysicsWorld::motionOf(Slot slot) const
{
    return slot < m_box2d->bodies.size() && m_box2d->bodies[slot] ? m_box2d->bodies[slot]->motion() : BodyMotion();
}

void PhysicsWorld::restoreMotion(Slot slot, const BodyMotion& motion)
{
    if (slot < m_box2d->bodies.size() && m_box2d->bodies[slot])
        m_box2d->bodies[slot]->restore(BodyState::of(m_objects, slot), motion);
}

std::vector<BodyOutline> PhysicsWorld::outlines() const
{
    std::vector<BodyOutline> result;
    m_box2d->forEachBody([&](Slot /*slot*/, const Box2dBody& body) {
        if (body.known().active) body.addOutlinesTo(result);
    });
    return result;
}

void PhysicsWorld::create(Slot bullet, const PoolSettings& settings)
{
    // A parked body takes memory, and some time in every step, so in a huge pool the rest wait for their first shot.
    constexpr int mostMadeAhead = 100'000;
    if (m_box2d->world.GetBodyCount() < mostMadeAhead) createBulletBody(bullet, settings);
}

void PhysicsWorld::createBulletBody(Slot bullet, const PoolSettings& settings)
{
    const BodySpec spec{.kind = BodyKind::Dynamic, .falls = false, .collider = settings.shape};
    auto& body = m_box2d->inSlot(bullet);
    body =
        std::make_unique<Box2dBody>(m_box2d->world, bullet, spec, BodyState::of(m_objects, bullet), settings.stopsOn);
    body->park();
}

void PhysicsWorld::activate(Slot bullet, const PoolSettings& settings)
{
    if (!m_box2d->inSlot(bullet)) createBulletBody(bullet, settings);
    m_box2d->bodies[bullet]->setStopsOn(settings.stopsOn);
    m_box2d->bodies[bullet]->setOwner(std::nullopt);
    m_box2d->bodies[bullet]->follow(BodyState::of(m_objects, bullet));
}

void PhysicsWorld::deactivate(Slot bullet)
{
    m_box2d->bodies[bullet]->park();
}

void PhysicsWorld::destroy(Slot bullet)
{
    if (bullet < m_box2d->bodies.size()) m_box2d->bodies[bullet].reset();
}

}  // namespace broadscope
