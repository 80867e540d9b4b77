#pragma once

#include "core/objects/type_matrix.h"
#include "core/physics/box2d_body.h"
#include "core/physics/solid_contact.h"

#include <memory>
#include <vector>

namespace broadscope {

/// The bodies by slot. An object with no body has null.
using Box2dBodies = std::vector<std::unique_ptr<Box2dBody>>;

/// Answers Box2D's questions about who is solid to whom, and notes what bullets touch. Box2D's own filter has only
/// 16 bits. It changes no body: doing so inside a callback aborts the program.
class ContactRules final : public b2ContactFilter, public b2ContactListener {
public:
    struct Touch {
        Slot bullet = 0;
        Slot other = 0;
    };

    explicit ContactRules(const Box2dBodies& bodies) : m_bodies(bodies) {}

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

    TypeMatrix solid;
    TypeSet oneWayTypes;
    bool smoothsSeams = true;
    std::vector<Touch> begun;
    std::vector<Touch> ended;
    std::vector<SolidContact>* pushes = nullptr;  ///< If set, each contact that pushes is added to it.

private:
    [[nodiscard]] const Box2dBody& bodyOf(b2Fixture* fixture) const { return *m_bodies[Box2dBody::slotOf(fixture)]; }
    [[nodiscard]] bool isOneWay(const Box2dBody& body) const;
    [[nodiscard]] bool passesOneWay(b2Contact& contact) const;
    [[nodiscard]] bool isSliverOfBoxes(b2Contact& contact) const;
    void note(b2Contact& contact, std::vector<Touch>& touches) const;

    const Box2dBodies& m_bodies;
};

}  // namespace broadscope
