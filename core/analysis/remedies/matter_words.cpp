#include "core/analysis/remedies/engine_words.h"

#include <array>

// matter-js, and the copy of it that Phaser includes.
namespace broadscope {
namespace {

constexpr auto matterRules = std::to_array<RemedyRule>({
    {ProvenCause::Group, when::always, "If they should collide, set the `collisionFilter.group` of {a} to 0."},
    {ProvenCause::BodyKinds, when::bothAreStatic,
     "Two static bodies are never tested, even if one is a sensor. Call `{unfix}` for {a}, or look for {b} with "
     "`{query}.collides`."},
    {ProvenCause::StaleBounds, when::always,
     "Move and reshape {a} with `{body}.setPosition`, `setAngle` and `setVertices`. Writing to its properties leaves "
     "its `bounds` behind."},
    {ProvenCause::TooFast, when::always,
     "Matter tests nothing between steps. Call `{step}` more often with a shorter delta, use `{query}.ray` from where "
     "{a} was to where it is, or make {b} thicker."},
    {ProvenCause::Deaf, "listen", "Listen with `{listen}`."},
    {ProvenCause::InnerEdge, when::always,
     "Replace {b} and its neighbours with one convex body, or round the corners of {a} with the `chamfer` option."},
    {ProvenCause::Removed, when::always,
     "Take bodies out with `{composite}.remove`, which wakes them. After `{composite}.clear`, a body that was asleep "
     "gets no `{end}`."},
    {ProvenCause::OtherPiece, when::always,
     "`{end}` comes for each part of a body. Count the starts less the ends for each `parent`, and end the pair only "
     "at zero."},
});

constexpr auto matterTerms = std::to_array<EngineTerm>({
    {"unfix", "Body.setStatic(body, false)"},
    {"body", "Body"},
    {"query", "Query"},
    {"composite", "Composite"},
    {"step", "Engine.update"},
    {"listen", "Events.on(engine, 'collisionStart', listener)"},
    {"end", "collisionEnd"},
});

constexpr auto phaserMatterTerms = std::to_array<EngineTerm>({
    {"unfix", "setStatic(false)"},
    {"body", "this.matter.body"},
    {"query", "this.matter.query"},
    {"composite", "this.matter.composite"},
    {"step", "this.matter.world.step"},
    {"listen", "this.matter.world.on('collisionstart', listener)"},
    {"end", "collisionend"},
});

}  // namespace

constexpr EngineWords matterWords{
    matterRules,
    {"The `collisionFilter.mask` of {a} lacks {value}{named}, which is in the `category` of {b}. Add it: "
     "`body.collisionFilter.mask |= {value}`.",
     "The `collisionFilter.category` of {b} is 0, which no mask accepts. Set it to {value}{named}."},
    matterTerms};

constexpr EngineWords phaserMatterWords{
    matterRules,
    {"The `collisionFilter.mask` of {a} lacks {value}{named}, which is in the `category` of {b}. Add it to the list "
     "that you give `setCollidesWith`.",
     "The category of {b} is 0, which no mask accepts. Call `setCollisionCategory({value})` on it."},
    phaserMatterTerms};

}  // namespace broadscope
