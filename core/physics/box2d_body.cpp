#include "core/physics/box2d_body.h"

#include "core/base/limits.h"
#include "core/physics/fixtures.h"

namespace broadscope {
namespace {

b2Body* createBody(b2World& world, Slot slot, const BodySpec& spec, bool bullet)
{
    b2BodyDef definition;
    if (spec.kind == BodyKind::Kinematic) definition.type = b2_kinematicBody;
    if (spec.kind == BodyKind::Dynamic) definition.type = b2_dynamicBody;
    definition.fixedRotation = true;
    definition.bullet = bullet;
    definition.gravityScale = spec.falls ? 1 : 0;
    definition.allowSleep = spec.kind != BodyKind::Kinematic && !bullet;
    definition.enabled = false;
    definition.userData.pointer = slot;
    return world.CreateBody(&definition);
}

}  // namespace

Box2dBody::Box2dBody(b2World& world, Slot slot, const BodySpec& spec, const Object& object,
                     std::optional<TypeSet> stopsOn)
    : m_body(createBody(world, slot, spec, stopsOn.has_value())), m_spec(spec),
      m_stopsOn(stopsOn), m_known{.type = object.type, .box = object.box, .active = false}
{
    shape(object.box.size());
    place(object.box);
    follow(object);
}

Box2dBody::~Box2dBody()
{
    m_body->GetWorld()->DestroyBody(m_body);
}

bool Box2dBody::follow(const Object& object)
{
    if (!object.active && !m_known.active) return false;
    const ObjectSpec old = m_known;
    m_known = object;
    if (object.box.size() != old.box.size() && !isBullet()) shape(object.box.size());
    if (object.box != old.box || !old.active) place(object.box);
    if (object.velocity != old.velocity || !old.active) m_body->SetLinearVelocity(toMetres(object.velocity));
    if (object.active != old.active) m_body->SetEnabled(object.active);
    if (object.type != old.type) refilter();
    const bool changed = object.box != old.box || object.active != old.active || object.type != old.type;
    if (changed) m_body->SetAwake(true);
    return changed;
}

bool Box2dBody::catchUp()
{
    if (!m_known.active || m_spec.kind == BodyKind::Static) return false;
    const b2Vec2 centre = m_body->GetPosition();
    const Vec2 velocity = toPixels(m_body->GetLinearVelocity());
    if (centre == m_centre && velocity == m_known.velocity) return false;
    // An axis that Box2D left alone keeps its exact pixels, which a trip through the centre would round.
    const Vec2 corner = toPixels(centre) - m_known.box.size() / 2;
    if (centre.x != m_centre.x) m_known.box.x = corner.x;
    if (centre.y != m_centre.y) m_known.box.y = corner.y;
    m_known.velocity = velocity;
    m_centre = centre;
    return true;
}

void Box2dBody::park()
{
    // Disabled first, so that the move costs no work in Box2D's tree.
    m_body->SetEnabled(false);
    m_known.active = false;
    place(m_known.box.movedTo({-limits::coordinate, -limits::coordinate}));
    m_body->SetLinearVelocity({0, 0});
}

void Box2dBody::refilter()
{
    for (b2Fixture* fixture = m_body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        fixture->Refilter();
    // Refilter alone would find the new contacts a step late.
    m_body->SetTransform(m_body->GetPosition(), 0);
}

void Box2dBody::setStopsOn(const TypeSet& types)
{
    m_stopsOn = types;
}

BodyOutline Box2dBody::outline() const
{
    return {cornersOf(*m_body, m_spec.shape.closed), m_spec.kind, m_body->IsAwake()};
}

void Box2dBody::shape(Vec2 size)
{
    while (b2Fixture* old = m_body->GetFixtureList()) m_body->DestroyFixture(old);
    addFixtures(*m_body, m_spec.shape, size, m_spec.steered || isBullet() ? 0.0F : 0.4F);
}

void Box2dBody::place(const Box& box)
{
    m_centre = toMetres(box.centre());
    m_body->SetTransform(m_centre, 0);
}

}  // namespace broadscope
