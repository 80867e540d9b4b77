#include "core/physics/contact_rules.h"

#include <box2d/b2_distance.h>

namespace broadscope {
namespace {

/// A touching contact, as seen from one of its two bodies. Distances are in metres.
struct ContactView {
    const b2Fixture* other = nullptr;
    b2Vec2 normal{0, 0};  ///< Out of the other fixture.
    b2Vec2 point{0, 0};
    float depth = 0;

    ContactView(b2Contact& contact, const b2Body& body)
    {
        b2WorldManifold manifold{};
        contact.GetWorldManifold(&manifold);
        const bool isFirst = contact.GetFixtureA()->GetBody() == &body;
        other = isFirst ? contact.GetFixtureB() : contact.GetFixtureA();
        normal = isFirst ? -manifold.normal : manifold.normal;
        point = manifold.points[0];
        depth = -manifold.separations[0];
        if (contact.GetManifold()->pointCount > 1) depth = std::max(depth, -manifold.separations[1]);
    }
};

/// Returns how far a fixture reaches in a direction, in metres.
float reachAlong(const b2Fixture& fixture, b2Vec2 direction)
{
    b2DistanceProxy proxy;
    proxy.Set(fixture.GetShape(), 0);
    const b2Body& body = *fixture.GetBody();
    return b2Dot(body.GetWorldPoint(proxy.GetSupportVertex(body.GetLocalVector(direction))), direction) +
           proxy.m_radius;
}

/// Returns true if a contact is with the inner corner of a floor: the body already rests on another piece, and this
/// piece does not rise above that one's surface. It is touched only because bodies rest a fraction of a pixel deep.
bool isGhostContact(b2Contact& contact, b2Body& body)
{
    const ContactView mine(contact, body);
    if (mine.other->GetBody()->GetType() == b2_dynamicBody) return false;
    constexpr float flush = 0.15F / pixelsPerMetre;
    const auto liesUnder = [](const ContactView& piece, const ContactView& surface) {
        return reachAlong(*piece.other, surface.normal) <= reachAlong(*surface.other, surface.normal) + flush;
    };
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact == &contact || !edge->contact->IsTouching() || !edge->contact->IsEnabled() ||
            edge->other->GetType() == b2_dynamicBody)
            continue;
        const ContactView rest(*edge->contact, body);
        const float alike = b2Dot(rest.normal, mine.normal);
        if (alike > 0.9999F || rest.depth < 0 || !liesUnder(mine, rest)) continue;
        if (mine.depth < rest.depth || !liesUnder(rest, mine)) return true;
    }
    return false;
}

/// Returns the speed at which a body comes toward what it touches.
float closingSpeed(const ContactView& view, const b2Body& body)
{
    return b2Dot(view.other->GetBody()->GetLinearVelocityFromWorldPoint(view.point) -
                     body.GetLinearVelocityFromWorldPoint(view.point),
                 view.normal);
}

/// Returns true if a body that touches a one-way platform has come down on it from above.
bool hasLanded(b2Contact& contact, b2Body& body)
{
    const ContactView mine(contact, body);
    if (mine.normal.y > -0.5F) return false;
    // What is deeper than resting and this step's fall can explain came from below or from the side.
    constexpr float resting = 1.5F / pixelsPerMetre;
    const float deepest = resting + std::max(0.0F, closingSpeed(mine, body)) / stepsPerSecond;
    if (mine.depth > deepest) return false;
    // Either may be several fixtures. A face inside one of them holds nothing, and no part of the body lands while
    // another is deep in the same surface.
    const b2Vec2 up(0, -1);
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->other != mine.other->GetBody()) continue;
        b2Contact& near = *edge->contact;
        const bool isFirst = near.GetFixtureA()->GetBody() == &body;
        const b2Fixture& own = *(isFirst ? near.GetFixtureA() : near.GetFixtureB());
        const b2Fixture& piece = *(isFirst ? near.GetFixtureB() : near.GetFixtureA());
        if (piece.TestPoint(mine.point + deepest * up) || own.TestPoint(mine.point - deepest * up)) return false;
        const bool isFlush = std::abs(reachAlong(piece, up) - reachAlong(*mine.other, up)) < resting;
        if (isFlush && near.IsTouching() && ContactView(near, body).depth > deepest) return false;
    }
    return true;
}

}  // namespace

bool ContactRules::ShouldCollide(b2Fixture* a, b2Fixture* b)
{
    const Box2dBody& first = bodyOf(a);
    const Box2dBody& second = bodyOf(b);
    if (first.isOwnedBy(Box2dBody::slotOf(b)) || second.isOwnedBy(Box2dBody::slotOf(a))) return false;
    const auto allows = [](const Box2dBody& self, const Box2dBody& other) {
        return !self.isBullet() || self.isStoppedBy(other.known().type);
    };
    return solid.interacts({first.known().type, second.known().type}) && allows(first, second) && allows(second, first);
}

void ContactRules::BeginContact(b2Contact* contact)
{
    if (!passesOneWay(*contact)) note(*contact, begun);
}

void ContactRules::EndContact(b2Contact* contact)
{
    // Disabling or destroying a body ends its contacts at once, outside the step. The pool clears those itself.
    if (contact->GetFixtureA()->GetBody()->GetWorld()->IsLocked()) note(*contact, ended);
}

void ContactRules::PreSolve(b2Contact* contact, const b2Manifold* oldManifold)
{
    const Box2dBody& a = bodyOf(contact->GetFixtureA());
    const Box2dBody& b = bodyOf(contact->GetFixtureB());
    if (a.isBullet() || b.isBullet()) {
        // A bullet that was already touching a one-way platform was let in, or it would have been retired.
        if (isOneWay(a) || isOneWay(b)) contact->SetEnabled(oldManifold->pointCount == 0 && !passesOneWay(*contact));
        return;
    }
    const auto isOnASeam = [&] {
        if (!a.spec().collider && !b.spec().collider) return isSliverOfBoxes(*contact);
        return isGhostContact(*contact, (a.spec().kind == BodyKind::Dynamic ? a : b).body());
    };
    if (passesOneWay(*contact) || (smoothsSeams && isOnASeam())) contact->SetEnabled(false);
}

void ContactRules::PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/)
{
    if (pushes == nullptr) return;
    const ContactView view(*contact, *contact->GetFixtureB()->GetBody());
    pushes->push_back({Box2dBody::slotOf(contact->GetFixtureA()),
                       Box2dBody::slotOf(contact->GetFixtureB()),
                       {view.normal.x, view.normal.y}});
}

bool ContactRules::isOneWay(const Box2dBody& body) const
{
    return body.spec().oneWay || oneWayTypes.contains(body.known().type);
}

/// Returns true if one of the two is one-way, and the other has not come down on it from above.
bool ContactRules::passesOneWay(b2Contact& contact) const
{
    const auto letsThrough = [&](const Box2dBody& platform, const Box2dBody& other) {
        if (!isOneWay(platform)) return false;
        return !hasLanded(contact, other.body()) ||
               (other.isBullet() && closingSpeed(ContactView(contact, other.body()), other.body()) <= 0);
    };
    const Box2dBody& a = bodyOf(contact.GetFixtureA());
    const Box2dBody& b = bodyOf(contact.GetFixtureB());
    return letsThrough(a, b) || letsThrough(b, a);
}

/// A body that slides along a floor meets the side of the next floor box, because it rests a fraction of a pixel
/// deep. Such a sliver of contact is dropped, or bodies would trip on every seam.
bool ContactRules::isSliverOfBoxes(b2Contact& contact) const
{
    const Box2dBody& a = bodyOf(contact.GetFixtureA());
    const Box2dBody& b = bodyOf(contact.GetFixtureB());
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    const Vec2 along{std::abs(manifold.normal.y), std::abs(manifold.normal.x)};
    const float apart = std::abs(dot(toPixels(a.body().GetPosition() - b.body().GetPosition()), along));
    const float sizeA = dot(a.known().box.size(), along);
    const float sizeB = dot(b.known().box.size(), along);
    constexpr float sliver = 1;
    return std::min(sizeA, sizeB) > 2 * sliver && (sizeA + sizeB) / 2 - apart < sliver;
}

void ContactRules::note(b2Contact& contact, std::vector<Touch>& touches) const
{
    const Slot a = Box2dBody::slotOf(contact.GetFixtureA());
    const Slot b = Box2dBody::slotOf(contact.GetFixtureB());
    if (m_bodies[a]->isBullet()) touches.push_back({a, b});
    if (m_bodies[b]->isBullet()) touches.push_back({b, a});
}

}  // namespace broadscope
