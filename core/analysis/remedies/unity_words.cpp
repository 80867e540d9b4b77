#include "core/analysis/remedies/engine_words.h"

#include <array>

// Unity's Physics2D.
namespace broadscope {
namespace {

constexpr auto unityRules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "simulated", "Turn `simulated` on in the Rigidbody2D of {a}."},
    {ProvenCause::Off, "active", "Call `SetActive(true)` on the GameObject of {a}, and on any inactive parent."},
    {ProvenCause::Off, "disable|enable", "Set `enabled` to true on the Collider2D of {a}."},
    {ProvenCause::Ignored, "ignorecollision",
     "If they should collide, call `Physics2D.IgnoreCollision` on their two colliders with `false`."},
    {ProvenCause::Ignored, "joint", "If they should collide, turn `enableCollision` on in the joint between them."},
    {ProvenCause::BodyKinds, when::tested,
     "Only a dynamic body is pushed. Set the `bodyType` of {a} to `Dynamic`, or use `Rigidbody2D.Cast` to stop it "
     "yourself."},
    {ProvenCause::BodyKinds, when::firstIsKinematic,
     "To get callbacks, turn `useFullKinematicContacts` on in the Rigidbody2D of {a}. To have it pushed too, set its "
     "`bodyType` to `Dynamic`."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "Give {a} a Rigidbody2D whose `bodyType` is `Dynamic`. For callbacks alone, `Kinematic` with "
     "`useFullKinematicContacts` is enough."},
    {ProvenCause::TooFast, when::anySensor,
     "Use `Physics2D.Linecast` or `Physics2D.CircleCast` from where {a} was to where it is, or make {b} thicker. A "
     "cast finds triggers only while `Physics2D.queriesHitTriggers` is on."},
    {ProvenCause::TooFast, when::firstIsDynamic,
     "Set the `collisionDetectionMode` of {a} to `Continuous`, and move it through its Rigidbody2D and not its "
     "Transform."},
    {ProvenCause::TooFast, when::always,
     "Use `Collider2D.Cast` along each move of {a} before you make it, or make {b} thicker."},
    {ProvenCause::Deaf, "callbacklayers", "Add the layer of {b} to the `callbackLayers` of {a}."},
    {ProvenCause::Deaf, "enter2d", when::anySensor,
     "Give a script on {a} or {b} an `OnTriggerEnter2D(Collider2D)` method. A trigger does not call "
     "`OnCollisionEnter2D`."},
    {ProvenCause::Deaf, "enter2d", "Give a script on {a} or {b} an `OnCollisionEnter2D(Collision2D)` method."},
    {ProvenCause::InnerEdge, when::firstIsRound, "Merge {b} and its neighbours with a CompositeCollider2D."},
    {ProvenCause::InnerEdge, when::always,
     "Merge {b} and its neighbours with a CompositeCollider2D, or give {a} a CapsuleCollider2D."},
    {ProvenCause::Removed, when::always,
     "Keep `Physics2D.callbacksOnDisable` on, and disable the collider before you destroy it. The exit callback comes "
     "then."},
    {ProvenCause::OtherPiece, when::always,
     "Exit callbacks come for each Collider2D. Count the enters less the exits, or ask `Rigidbody2D.IsTouching` before "
     "you end the pair."},
});

}  // namespace

constexpr EngineWords unityWords{
    unityRules,
    {.addToMask =
         "{a} is on layer {ownBit}, and does not collide with layer {bit}{named}, which {b} is on. Tick that cell of "
         "the Layer Collision Matrix for Physics 2D, or call `Physics2D.IgnoreLayerCollision({ownBit}, {bit}, false)`. "
         "If it is ticked, look at the `excludeLayers` of both.",
     .symmetric = true}};

}  // namespace broadscope
