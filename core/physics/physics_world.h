#pragma once

#include "core/bullets/bullet_pools.h"
#include "core/objects/type_matrix.h"
#include "core/physics/body.h"
#include "core/physics/solid_contact.h"

#include <memory>

namespace broadscope {

/// Wraps Box2D, so that nothing else includes it. The object store holds the true state: bodies follow whatever is done
/// to their objects, and a step writes their motion back. Pairs never come from here.
class PhysicsWorld final : public BulletBodies {
public:
    /// `objects` must outlive the physics world.
    explicit PhysicsWorld(ObjectStore& objects);
    ~PhysicsWorld() override;
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;

    /// Gives an object a body, changes it, or with `BodyKind::None` takes it away. Do that before destroying the
    /// object.
    void setBody(Slot slot, const BodySpec& spec);

    /// Sets the acceleration, in pixels a second for each second.
    void setGravity(Vec2 gravity);

    /// Sets which types' bodies are solid to each other.
    void setSolid(const TypeMatrix& solid);

    /// Sets the types whose bodies hold only what comes down on them from above.
    void setOneWayTypes(const TypeSet& types);

    /// Sets whether bodies slide over the seams between floor tiles, as they should.
    void setSmoothsSeams(bool on);

    /// Has each step add the contacts that pushed to a list, or with null stops that.
    void recordContactsIn(std::vector<SolidContact>* contacts);

    /// Lets a bullet that has just been fired pass through its owner's body.
    void setOwner(Slot bullet, Slot owner);

    /// Tells Box2D of every change made to objects with bodies.
    void follow();

    /// Moves the bodies and their objects by one step, and feeds the bullets' contact lists.
    void step(BulletPools& bulletPools);

    /// Returns the velocity of the body that this one stands on, or nothing if it stands on none.
    [[nodiscard]] std::optional<Vec2> groundUnder(Slot slot) const;

    [[nodiscard]] BodyMotion motionOf(Slot slot) const;

    /// Has a body follow its object to an earlier state, exactly, and forget what it was touching.
    void restoreMotion(Slot slot, const BodyMotion& motion);

    /// Returns the outlines of the enabled bodies.
    [[nodiscard]] std::vector<BodyOutline> outlines() const;

    void create(Slot bullet, const PoolSettings& settings) override;
    void activate(Slot bullet, const PoolSettings& settings) override;
    void deactivate(Slot bullet) override;
    void destroy(Slot bullet) override;

private:
    struct Box2d;

    void createBulletBody(Slot bullet, const PoolSettings& settings);

    ObjectStore& m_objects;
    std::unique_ptr<Box2d> m_box2d;
    /// Set when every body must be woken. Box2D leaves a sleeping body in the air when its floor is moved away or stops
    /// being solid.
    bool m_wakeAll = false;
};

}  // namespace broadscope
