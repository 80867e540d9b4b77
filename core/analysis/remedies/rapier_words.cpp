#include "core/analysis/remedies/engine_words.h"

#include <array>

// Rapier 2D, with the names of its JavaScript bindings.
namespace broadscope {
namespace {

constexpr auto rapierRules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "disable|enable",
     "Call `setEnabled(true)` on {a} before they meet. Its collider and its rigid body must both be enabled."},
    {ProvenCause::Ignored, "joint",
     "If they should collide, call `setContactsEnabled(true)` on the joint between them."},
    {ProvenCause::BodyKinds, when::tested,
     "Only a dynamic body is pushed. Make {a} dynamic, or move it with a controller from "
     "`world.createCharacterController`."},
    {ProvenCause::BodyKinds, when::bothAreStatic,
     "Two fixed colliders are not paired. Make the body of {a} dynamic. Or, only to hear of the pair, make it "
     "kinematic and call `setActiveCollisionTypes(ActiveCollisionTypes.ALL)` on its collider."},
    {ProvenCause::BodyKinds, when::anySensor,
     "Call `setActiveCollisionTypes(ActiveCollisionTypes.ALL)` on the collider of {a}."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "To hear of the pair, call `setActiveCollisionTypes(ActiveCollisionTypes.ALL)` on the collider of {a}. To have it "
     "stopped, make it dynamic, or move it with a controller from `world.createCharacterController`."},
    {ProvenCause::BodyKinds, when::always,
     "Call `setActiveCollisionTypes(ActiveCollisionTypes.DEFAULT)` on the collider of {a}."},
    {ProvenCause::TooFast, when::bothAreDynamic,
     "Call `enableCcd(true)` on the rigid body of {a}, and not on that of {b}. Two bodies that both have it may still "
     "miss each other."},
    {ProvenCause::TooFast, when::firstIsDynamic,
     "Call `enableCcd(true)` on the rigid body of {a}, and keep `world.maxCcdSubsteps` above 0. Move it by its "
     "velocity: nothing is tested along a move by `setTranslation`."},
    {ProvenCause::TooFast, when::always,
     "CCD sweeps only dynamic bodies. Use `world.castShape` along the move of {a}, or make {b} thicker."},
    {ProvenCause::Deaf, "collision_events",
     "Call `setActiveEvents(ActiveEvents.COLLISION_EVENTS)` on the collider of {a}."},
    {ProvenCause::Deaf, "queue",
     "Pass an `EventQueue` to `world.step`, and call its `drainCollisionEvents` after every step."},
    {ProvenCause::InnerEdge, when::firstIsRound, "Replace {b} and its neighbours with one `ColliderDesc.polyline`."},
    {ProvenCause::InnerEdge, when::always,
     "Replace {b} and its neighbours with one `ColliderDesc.polyline`, or make {a} a `capsule` or a `roundCuboid`."},
    {ProvenCause::Removed, when::always,
     "The last event of a removed collider comes with the next step, when `world.getCollider` no longer finds it. End "
     "the pair by its handle, instead of skipping the event."},
    {ProvenCause::OtherPiece, when::always,
     "Events come for each pair of colliders. Count the starts less the stops for each two bodies, and end the pair "
     "only at zero."},
});

}  // namespace

constexpr EngineWords rapierWords{rapierRules,
                                  {"The filter in the collision groups of {a} lacks group {bit}{named}, which {b} is a "
                                   "member of. Call `setCollisionGroups({packed})` on its collider.",
                                   "{b} is a member of no collision group, so no filter can accept it. Call "
                                   "`setCollisionGroups({packed})` on its collider."}};

}  // namespace broadscope
