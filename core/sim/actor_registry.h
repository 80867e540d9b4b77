#pragma once

#include "core/base/random.h"
#include "core/frame/identity.h"
#include "core/level/level_object.h"
#include "core/physics/physics_world.h"
#include "core/sim/outline_colliders.h"

namespace broadscope {

/// What play has done to an object, beyond its box and velocity.
struct PlayState {
    Vec2 facing{1, 0};
    bool outbound = true;          ///< Patrol.
    float angle = 0;               ///< Orbit, in degrees.
    Frames countdown = 0;          ///< Wander: until the next turn. Platform player: until it is too late to jump.
    bool onSlope = false;          ///< Platform player: it followed a slope on the last step.
    std::optional<Vec2> landedOn;  ///< The velocity of what a block reaction stood it on.
    std::optional<Vec2> cameFrom;  ///< Where it was a step ago, to notice that it is getting nowhere.
    Random random;
    std::uint32_t stop = 0;  ///< Patrol: the number of the last point that it passed, with 0 for its start.
    // The rest is for players.
    Vec2 run;  ///< The velocity that it has built up by itself.
    std::uint32_t airJumps = 0;
    bool jumpHeld = false;  ///< The jump key was down on the last step.
    bool jumping = false;   ///< It is rising from a jump, which letting go of the key would cut short.
    bool climbing = false;
    bool supported = false;  ///< On the last step it stood on something, or held a ladder.
};

/// Returns how much narrower than a platform player its ground probe is on each side, so that a wall beside the player
/// is not felt. Box2D lets a body sink a fraction of a pixel into a wall.
constexpr float probeInsetFor(BodyKind body)
{
    return body == BodyKind::None ? 0.02F : 0.7F;
}

/// One of the level's objects, in play.
struct Actor {
    Key key{};
    ObjectId id;
    shapes::Pose start;  ///< Where its origin starts: see `LevelObject::origin`.
    Vec2 startVelocity;
    float startSpin = 0;
    bool oneWay = false;  ///< By its own flag.
    /// For a platform player with a true shape, that shape made a little smaller. `followSlopes` feels for the ground
    /// with it.
    TrueShape probe;
    BodyKind body = BodyKind::None;
    Behaviour behaviour;
    PlayState state;
    std::optional<Vec2> returnsTo;  ///< The corner to which a player is sent back, if that is not its start.
};

/// Keeps the level's objects alive in the engine and in Box2D, and knows who is in which slot.
class ActorRegistry {
public:
    ActorRegistry(ObjectStore& objects, PhysicsWorld& physics) : m_objects(objects), m_physics(physics) {}

    void reserve(std::size_t keys) { m_actors.reserve(keys); }
    void add(const LevelObject& object);
    void remove(Key key);

    /// Applies an edit to an object in play. Only what differs is changed, so renaming an object in flight does not
    /// send it back to its start.
    void change(const LevelObject& before, const LevelObject& after);

    /// Puts an actor at its start, active, as if the level had just begun.
    void respawn(Actor& actor);

    /// Puts an actor's origin somewhere, with no path.
    void putAt(const Actor& actor, shapes::Pose pose);

    /// Takes back this step's motion of an actor that the user is holding.
    void hold(const Actor& actor);

    /// Returns where an actor's origin is now.
    [[nodiscard]] Vec2 originOf(const Actor& actor) const
    {
        return m_objects[actor.id].hasShape ? m_objects.poseOf(actor.id).at : m_objects[actor.id].box.position();
    }

    void nameBullet(Slot slot, Identity identity);

    [[nodiscard]] Actor* find(Key key);
    [[nodiscard]] const Actor* find(Key key) const;
    [[nodiscard]] Identity identityIn(Slot slot) const
    {
        return slot < m_identities.size() ? m_identities[slot] : Identity{};
    }

    /// Returns the actor in a slot, or null for a bullet or a free pool slot.
    [[nodiscard]] Actor* actorIn(Slot slot);
    [[nodiscard]] const Actor* actorIn(Slot slot) const;

    /// Returns the actors whose behaviour steers them, in the level's order.
    [[nodiscard]] std::span<const Key> steered();

    [[nodiscard]] std::span<const Key> players();

    /// Returns the box of the active player that is nearest to a point.
    [[nodiscard]] std::optional<Box> nearestPlayer(Vec2 point, const Space& space);

    [[nodiscard]] bool hasOutlines() const { return !m_outlines.empty(); }

    /// Returns the outline of the actor in a slot, about its top-left corner, or null if there is none.
    [[nodiscard]] const shapes::Collider* outlineIn(Slot slot);

private:
    void applySettings(Actor& actor, const LevelObject& object);
    void startMoving(const Actor& actor);
    void updateRoles();

    ObjectStore& m_objects;
    PhysicsWorld& m_physics;
    LargeVector<Actor> m_actors;         ///< By key. One whose id is {} is not there.
    std::vector<Identity> m_identities;  ///< By slot.
    std::vector<Key> m_steered;
    std::vector<Key> m_players;
    OutlineColliders m_outlines;
    bool m_rolesChanged = false;
};

}  // namespace broadscope
