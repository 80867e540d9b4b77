#include "core/physics/contact_rules.h"

namespace broadscope {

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
    note(*contact, begun);
}

void ContactRules::EndContact(b2Contact* contact)
{
    // Disabling or destroying a body ends its contacts at once, outside the step. The pool clears those itself.
    if (contact->GetFixtureA()->GetBody()->GetWorld()->IsLocked()) note(*contact, ended);
}

/// A body that slides along a floor meets the side of the next floor box, because it rests a fraction of a pixel
/// deep. Such a sliver of contact is dropped, or bodies would trip on every seam.
void ContactRules::PreSolve(b2Contact* contact, const b2Manifold* /*oldManifold*/)
{
    const Box2dBody& a = bodyOf(contact->GetFixtureA());
    const Box2dBody& b = bodyOf(contact->GetFixtureB());
    if (a.isBullet() || b.isBullet()) return;
    b2WorldManifold manifold{};
    contact->GetWorldManifold(&manifold);
    const Vec2 along{std::abs(manifold.normal.y), std::abs(manifold.normal.x)};
    const float apart = std::abs(dot(toPixels(a.body().GetPosition() - b.body().GetPosition()), along));
    const float sizeA = dot(a.known().box.size(), along);
    const float sizeB = dot(b.known().box.size(), along);
    constexpr float sliver = 1;
    if (std::min(sizeA, sizeB) > 2 * sliver && (sizeA + sizeB) / 2 - apart < sliver) contact->SetEnabled(false);
}

void ContactRules::note(b2Contact& contact, std::vector<Touch>& touches) const
{
    const Slot a = Box2dBody::slotOf(contact.GetFixtureA());
    const Slot b = Box2dBody::slotOf(contact.GetFixtureB());
    if (m_bodies[a]->isBullet()) touches.push_back({a, b});
    if (m_bodies[b]->isBullet()) touches.push_back({b, a});
}

}  // namespace broadscope
