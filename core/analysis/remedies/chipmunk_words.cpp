#include "core/analysis/remedies/engine_words.h"

#include <array>

// Chipmunk, and pymunk, which wraps it.
namespace broadscope {
namespace {

constexpr auto chipmunkRules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "space", "Add the shape of {a} to the space with `{add}`."},
    {ProvenCause::Ignored, "constraint", "If they should collide, {collideBodies} on the constraint between them."},
    {ProvenCause::Ignored, "handler|callback", "If they should collide, {accept}."},
    {ProvenCause::Group, when::always, "If they should collide, give {a} a `{filter}` whose `group` is {noGroup}."},
    {ProvenCause::BodyKinds, when::tested,
     "Only a dynamic body is pushed. Make the body of {a} `{dynamic}`, with a mass and a moment, or stop it yourself "
     "where `{shapeQuery}` finds {b}."},
    {ProvenCause::BodyKinds, when::bothAreStatic,
     "Two static shapes are never tested. Give {a} a body of its own that is `{kinematic}` to hear of the pair, or "
     "`{dynamic}` to be pushed too."},
    {ProvenCause::StaleBounds, when::always,
     "Call `{reindex}` after you move the body of {a}. If it moves often, make it `{kinematic}` and set its velocity."},
    {ProvenCause::TooFast, when::always,
     "Chipmunk tests nothing between steps. Call `{step}` more often with a shorter time, use `{segmentQuery}` from "
     "where {a} was to where it is, or make {b} thicker."},
    {ProvenCause::Deaf, "handler", "Add a handler for the collision types of {a} and {b} with {handle}."},
    {ProvenCause::InnerEdge, when::firstIsRound,
     "Replace {b} and its neighbours with segments, joined by `{neighbours}`."},
    {ProvenCause::InnerEdge, when::always,
     "Give the polygon of {a} a small `radius`. Or replace {b} and its neighbours with segments, joined by "
     "`{neighbours}`."},
    {ProvenCause::Removed, when::always,
     "`{separate}` is called from inside `{remove}`, and not in the next step. Handle it then too."},
    {ProvenCause::OtherPiece, when::always,
     "`{separate}` is called for each pair of shapes. Count the begins less the separations, and end the pair only at "
     "zero."},
});

constexpr auto chipmunkTerms = std::to_array<EngineTerm>({
    {"add", "cpSpaceAddShape"},
    {"remove", "cpSpaceRemoveShape"},
    {"collideBodies", "call `cpConstraintSetCollideBodies(constraint, cpTrue)`"},
    {"accept", "return `cpTrue` from their handler's `beginFunc` and `preSolveFunc`"},
    {"filter", "cpShapeFilter"},
    {"noGroup", "`CP_NO_GROUP`"},
    {"dynamic", "CP_BODY_TYPE_DYNAMIC"},
    {"kinematic", "CP_BODY_TYPE_KINEMATIC"},
    {"shapeQuery", "cpSpaceShapeQuery"},
    {"reindex", "cpSpaceReindexShapesForBody"},
    {"step", "cpSpaceStep"},
    {"segmentQuery", "cpSpaceSegmentQuery"},
    {"handle", "`cpSpaceAddCollisionHandler`"},
    {"neighbours", "cpSegmentShapeSetNeighbors"},
    {"separate", "separateFunc"},
});

constexpr auto pymunkTerms = std::to_array<EngineTerm>({
    {"add", "space.add"},
    {"remove", "space.remove"},
    {"collideBodies", "set `collide_bodies = True`"},
    {"accept",
     "leave `arbiter.process_collision` true in `begin` and `pre_solve`. Before pymunk 7, return `True` from both"},
    {"filter", "ShapeFilter"},
    {"noGroup", "0"},
    {"dynamic", "Body.DYNAMIC"},
    {"kinematic", "Body.KINEMATIC"},
    {"shapeQuery", "space.shape_query"},
    {"reindex", "space.reindex_shapes_for_body"},
    {"step", "space.step"},
    {"segmentQuery", "space.segment_query"},
    {"handle", "`space.on_collision`, or `space.add_collision_handler` before pymunk 7"},
    {"neighbours", "Segment.set_neighbors"},
    {"separate", "separate"},
});

}  // namespace

constexpr EngineWords chipmunkWords{
    chipmunkRules,
    {"The `mask` of {a} lacks {value}{named}, which is in the `categories` of {b}. Add it with `cpShapeSetFilter`.",
     "The `categories` of {b} are 0, which no mask accepts. Set them to {value}{named} with `cpShapeSetFilter`."},
    chipmunkTerms};

constexpr EngineWords pymunkWords{chipmunkRules,
                                  {"The `mask` of {a} lacks {value}{named}, which is in the `categories` of {b}. Set "
                                   "its `filter` to a `ShapeFilter` that has it.",
                                   "The `categories` of {b} are 0, which no mask accepts. Set its `filter` to a "
                                   "`ShapeFilter` with `categories={value}`."},
                                  pymunkTerms};

}  // namespace broadscope
