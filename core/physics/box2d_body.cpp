#include "core/physics/box2d_body.h"

#include "core/base/limits.h"
#include "core/physics/fixtures.h"
#include "core/physics/shape_fixtures.h"

namespace broadscope {
namespace {

constexpr float radiansPerDegree = b2_pi / 180;

b2Body* createBody(b2World& world, Slot slot, const BodySpec& spec, bool bullet)
{
    b2BodyDef definition;
    if (spec.kind == BodyKind::Kinematic) definition.type = b2_kinematicBody;
    if (spec.kind == BodyKind::Dynamic) definition.type = b2_dynamicBody;
    definition.fixedRotation = !spec.collider || spec.steered || bullet;
    definition.bullet = bullet;
    definition.gravityScale = spec.falls ? 1 : 0;
    definition.allowSleep = spec.kind != BodyKind::Kinematic && !bullet;
    definition.enabled = false;
    definition.userData.pointer = slot;
    return world.CreateBody(&definition);
}

}  // namespace

BodyState BodyState::of(const ObjectStore& objects, Slot slot)
{
    const Object& object = objects.inSlot(slot);
    if (!object.hasShape) return {object};
    return {object, objects.poseOf(objects.idOf(slot)), objects.spinOf(objects.idOf(slot))};
}

Box2dBody::Box2dBody(b2World& world, Slot slot, const BodySpec& spec, const BodyState& object,
                     std::optional<TypeSet> stopsOn)
    : m_body(createBody(world, slot, spec, stopsOn.has_value())), m_spec(spec),
      m_stopsOn(stopsOn), m_known{{.type = object.type, .box = object.box, .active = false}}
{
    shape(object.box.size());
    place(object);
    follow(object);
}

Box2dBody::~Box2dBody()
{
    m_body->GetWorld()->DestroyBody(m_body);
}

bool Box2dBody::follow(const BodyState& object)
{
    if (!object.active && !m_known.active) return false;
    const BodyState old = m_known;
    m_known = object;
    const bool placed = m_spec.collider ? object.pose != old.pose : object.box != old.box;
    if (!m_spec.collider && object.box.size() != old.box.size() && !isBullet()) shape(object.box.size());
    if (placed || !old.active) place(object);
    if (object.velocity != old.velocity || !old.active) m_body->SetLinearVelocity(toMetres(object.velocity));
    if (object.spin != old.spin || !old.active) m_body->SetAngularVelocity(object.spin * radiansPerDegree);
    if (object.active != old.active) m_body->SetEnabled(object.active);
    if (object.type != old.type) refilter();
    const bool changed = placed || object.active != old.active || object.type != old.type;
    if (changed) m_body->SetAwake(true);
    return changed;
}

bool Box2dBody::catchUpWithShape()
{
    const b2Vec2 origin = m_body->GetPosition();
    const float radians = m_body->GetAngle();
    const Vec2 velocity = toPixels(m_body->GetLinearVelocity());
    // What Box2D left alone keeps its exact value, which a trip through metres or radians would round.
    const bool spunAlike = m_body->GetAngularVelocity() == m_known.spin * radiansPerDegree;
    if (origin == m_centre && radians == m_radians && velocity == m_known.velocity && spunAlike) return false;
    if (origin != m_centre) m_known.pose.at = toPixels(origin);
    if (radians != m_radians) m_known.pose.angle = std::fmod(radians / radiansPerDegree, 360.0F);
    if (!spunAlike) m_known.spin = m_body->GetAngularVelocity() / radiansPerDegree;
    m_known.velocity = velocity;
    m_centre = origin;
    m_radians = radians;
    // Box2D's angle grows without end, and would lose precision.
    if (std::abs(radians) > 8 * b2_pi) place(m_known);
    return true;
}

bool Box2dBody::catchUp()
{
    if (!m_known.active || m_spec.kind == BodyKind::Static) return false;
    if (m_spec.collider) return catchUpWithShape();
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

BodyMotion Box2dBody::motion() const
{
    const b2Vec2 velocity = m_body->GetLinearVelocity();
    return {{m_centre.x, m_centre.y}, {velocity.x, velocity.y}};
}

void Box2dBody::restore(const BodyState& object, const BodyMotion& motion)
{
    m_known = object;
    m_centre = {motion.position.x, motion.position.y};
    // Box2D enables each contact again when it next updates it.
    for (b2ContactEdge* edge = m_body->GetContactList(); edge != nullptr; edge = edge->next)
        edge->contact->SetEnabled(false);
    m_body->SetEnabled(true);
    m_body->SetTransform(m_centre, m_radians);
    m_body->SetLinearVelocity({motion.velocity.x, motion.velocity.y});
    m_body->SetAwake(true);
}

void Box2dBody::park()
{
    // Disabled first, so that the move costs no work in Box2D's tree.
    m_body->SetEnabled(false);
    m_known.active = false;
    const Vec2 far{-limits::coordinate, -limits::coordinate};
    place({{.box = m_known.box.movedTo(far)}, {far}});
    m_body->SetLinearVelocity({0, 0});
}

void Box2dBody::refilter()
{
    for (b2Fixture* fixture = m_body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        fixture->Refilter();
    // Refilter alone would find the new contacts a step late.
    m_body->SetTransform(m_body->GetPosition(), m_body->GetAngle());
}

void Box2dBody::setStopsOn(const TypeSet& types)
{
    m_stopsOn = types;
}

void Box2dBody::addOutlinesTo(std::vector<BodyOutline>& outlines) const
{
    if (!m_spec.collider)
        return outlines.push_back({cornersOf(*m_body, m_spec.shape.closed), m_spec.kind, m_body->IsAwake()});
    for (const b2Fixture* fixture = m_body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext())
        outlines.push_back({cornersOf(*fixture), m_spec.kind, m_body->IsAwake()});
}

void Box2dBody::shape(Vec2 size)
{
    while (b2Fixture* old = m_body->GetFixtureList()) m_body->DestroyFixture(old);
    const float friction = m_spec.steered || isBullet() ? 0.0F : 0.4F;
    if (m_spec.collider) return addShapeFixtures(*m_body, *m_spec.collider, friction);
    addFixtures(*m_body, m_spec.shape, size, friction);
}

void Box2dBody::place(const BodyState& state)
{
    m_centre = toMetres(m_spec.collider ? state.pose.at : state.box.centre());
    m_radians = state.pose.angle * radiansPerDegree;
    m_body->SetTransform(m_centre, m_radians);
}

}  // namespace broadscope
