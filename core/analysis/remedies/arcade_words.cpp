#include "core/analysis/remedies/engine_words.h"

#include <array>

// Phaser's Arcade physics.
namespace broadscope {
namespace {

constexpr auto arcadeRules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "checkcollision", "Set `body.checkCollision.none` to false for {a}."},
    {ProvenCause::Off, "enable", "Call `enableBody` on {a} before they meet, or set its `body.enable` to true."},
    {ProvenCause::Ignored, "process",
     "If they should collide, make the `processCallback` of their collider return true for them."},
    {ProvenCause::Ignored, "no collider",
     "Name both {a} and {b}, or their groups, in `this.physics.add.collider` to keep them apart, or in "
     "`this.physics.add.overlap` only to be told."},
    {ProvenCause::BodyKinds, when::tested,
     "Two bodies that are immovable or static are not separated. Give {a} a dynamic body with `setImmovable(false)`."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "Give {a} a dynamic body, with `this.physics.add.sprite` and not a static one. `body.setAllowGravity(false)` "
     "keeps it from falling."},
    {ProvenCause::TooFast, when::always,
     "Arcade tests nothing between steps. Raise `fps` in its config, slow {a} with `setMaxVelocity`, or make {b} "
     "thicker. If that is a tile, raise `tileBias` above the length of a step too."},
    {ProvenCause::Deaf, "callback",
     "Give a callback to the `this.physics.add.collider` or `this.physics.add.overlap` that names {a} and {b}."},
    {ProvenCause::InnerEdge, when::always,
     "Turn the covered side of {b} off in its `body.checkCollision`, or replace it and its neighbours with one body or "
     "a tilemap layer."},
});

}  // namespace

constexpr EngineWords arcadeWords{
    arcadeRules,
    {"The `collisionMask` of {a} lacks {value}{named}, which is in the `collisionCategory` of {b}. Call "
     "`addCollidesWith({value})` on {a}.",
     "The `collisionCategory` of {b} is 0, which no mask accepts. Call `setCollisionCategory({value})` on it."}};

}  // namespace broadscope
