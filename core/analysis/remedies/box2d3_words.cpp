#include "core/analysis/remedies/engine_words.h"

#include <array>

namespace broadscope {
namespace {

constexpr auto box2d3Rules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "sensorevents",
     "Set `enableSensorEvents` in the `b2ShapeDef` of {a}. It is false by default, even for a sensor."},
    {ProvenCause::Off, "disable", "Call `b2Body_Enable` on the body of {a} before they meet."},
    {ProvenCause::Ignored, "sensorevents", when::onlyFirstIsSensor,
     "Set `enableSensorEvents` in the definition of {b}, or call `b2Shape_EnableSensorEvents` on it. A sensor and its "
     "visitor both need it."},
    {ProvenCause::Ignored, "sensorevents", "Set `enableSensorEvents` in the definitions of both {a} and {b}."},
    {ProvenCause::Ignored, "joint",
     "If they should collide, call `b2Joint_SetCollideConnected(jointId, true)` on the joint between them."},
    {ProvenCause::Ignored, "one-sided|behind",
     "If {b} came from the side that should be solid, reverse the `points` in the `b2ChainDef` of {a}. A chain is "
     "solid only on its right, looking along it with y up."},
    {ProvenCause::Ignored, "segments",
     "Segments and chains do not collide with each other, so make one of the two from polygons, capsules or circles."},
    {ProvenCause::Group, when::always,
     "If they should collide, use `b2Shape_SetFilter` to put 0 in the `groupIndex` of {a}."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "A contact needs a dynamic body. Call `b2Body_SetType(bodyId, b2_dynamicBody)` for {a}, or look for {b} with "
     "`b2World_OverlapShape`."},
    {ProvenCause::TooFast, when::anySensor,
     "Sensors are tested only where a step ends, even against a bullet. Use `b2World_CastShape` from where {a} was to "
     "where it is, or make {b} thicker."},
    {ProvenCause::TooFast, when::dynamicMeetsStatic,
     "Keep `enableContinuous` on in the `b2WorldDef`, and move {a} by its velocity. Nothing is tested along a move by "
     "`b2Body_SetTransform`."},
    {ProvenCause::TooFast, when::firstIsDynamic,
     "Call `b2Body_SetBullet(bodyId, true)` for {a}, and not for {b}. Two bullets are not tested against each other "
     "between steps."},
    {ProvenCause::TooFast, when::always,
     "Only a dynamic body is tested between steps. Use `b2World_CastShape` along the move of {a}, or take shorter "
     "steps."},
    {ProvenCause::Deaf, "contactevents",
     "Set `enableContactEvents` in the `b2ShapeDef` of {a} or {b}, and read `b2World_GetContactEvents` after each "
     "step."},
    {ProvenCause::InnerEdge, when::always,
     "Replace {b} and its neighbours with one chain from `b2CreateChain`, which has no inner edges for {a} to catch "
     "on."},
    {ProvenCause::Removed, when::always,
     "The end event of a destroyed shape has an id that fails `b2Shape_IsValid`. End the pair by that id, instead of "
     "skipping the event."},
    {ProvenCause::OtherPiece, when::always,
     "End events come for each shape, and for each segment of a chain. Count the begins less the ends, and end the "
     "pair only at zero."},
});

}  // namespace

constexpr EngineWords box2d3Words{
    box2d3Rules,
    {"The `maskBits` of {a} lack {value}{named}, which is in the `categoryBits` of {b}. Add it with "
     "`b2Shape_SetFilter`.",
     "The `categoryBits` of {b} are 0, which no mask accepts. Set them to {value}{named} with `b2Shape_SetFilter`."}};

}  // namespace broadscope
