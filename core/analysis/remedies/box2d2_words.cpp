#include "core/analysis/remedies/engine_words.h"

#include <array>

// Box2D 2, and the two engines that keep its rules under other names: planck and love.physics.
namespace broadscope {
namespace {

constexpr auto box2d2Rules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "disable|enable|active", "Call `{enable}` on the body of {a} before they meet."},
    {ProvenCause::Ignored, "joint",
     "If they should collide, make the joint between them with `collideConnected` set to true."},
    {ProvenCause::Ignored, "one-sided|behind",
     "If {b} came from the side that should be solid, reverse the order of the points of {a}. A one-sided edge is "
     "solid only on its right, looking along it with y up."},
    {ProvenCause::Ignored, "edges",
     "Edges and chains do not collide with each other, so make one of the two from polygons or circles."},
    {ProvenCause::Ignored, "solve", "If they should collide, do not disable their contact in {preSolve}."},
    {ProvenCause::Ignored, "contact filter", "If they should collide, return true for them from {filter}."},
    {ProvenCause::Ignored, "maskbits",
     "If they should collide, add the `categoryBits` of each to the `maskBits` of the other."},
    {ProvenCause::Ignored, "negative group", "If they should collide, {leaveGroup} of {a}."},
    {ProvenCause::Group, when::always, "If they should collide, {leaveGroup} of {a}."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "A pair needs a dynamic body, even with a sensor. Call `{makeDynamic}` on the body of {a}, with a gravity scale "
     "of 0 if it should not fall."},
    {ProvenCause::BroadPhase, when::always,
     "The engine does not look at two fixtures again until one has moved some way. So after you destroy a joint "
     "between them, or your contact filter changes its answer, call `{refilter}` on one."},
    {ProvenCause::TooFast, when::anySensor,
     "Sensors are never tested between steps, even against a bullet. Use `{rayCast}` from where {a} was to where it "
     "is, or make {b} thicker."},
    {ProvenCause::TooFast, when::bodyIsUnknown,
     "If both are solid and dynamic, call `{bullet}` on the body of {a}. That does not help a sensor, or a move by "
     "`{teleport}`: for those, use `{rayCast}` along the move."},
    {ProvenCause::TooFast, when::bothAreDynamic,
     "Call `{bullet}` on the body of {a}. Two dynamic bodies are tested between steps only if one is a bullet."},
    {ProvenCause::TooFast, when::always,
     "Move {a} by its velocity, because nothing is tested along a move by `{teleport}`. Or use `{rayCast}` from where "
     "it was to where it is."},
    {ProvenCause::Deaf, "listen", "Listen for their contact with `{listen}`."},
    {ProvenCause::InnerEdge, when::always,
     "Replace {b} and its neighbours with one {chain}, which has no inner edges for {a} to catch on."},
    {ProvenCause::Removed, when::always,
     "When a body is destroyed, {end} comes at once and not in the next step. Handle it then too, before the body's "
     "data is freed."},
    {ProvenCause::OtherPiece, when::always,
     "{end} comes for each fixture, and for each edge of a chain. Count the begins less the ends, and end the pair "
     "only at zero."},
});

constexpr auto box2d2Terms = std::to_array<EngineTerm>({
    {"enable", "SetEnabled(true)"},
    {"preSolve", "`PreSolve`"},
    {"filter", "your `b2ContactFilter::ShouldCollide`"},
    {"leaveGroup", "use `SetFilterData` to put 0 in the `groupIndex`"},
    {"makeDynamic", "SetType(b2_dynamicBody)"},
    {"refilter", "b2Fixture::Refilter"},
    {"rayCast", "b2World::RayCast"},
    {"bullet", "SetBullet(true)"},
    {"teleport", "SetTransform"},
    {"listen", "b2World::SetContactListener"},
    {"chain", "`b2ChainShape`"},
    {"end", "`EndContact`"},
});

constexpr auto planckTerms = std::to_array<EngineTerm>({
    {"enable", "setActive(true)"},
    {"preSolve", "`pre-solve`"},
    {"filter", "your fixture's `shouldCollide`"},
    {"leaveGroup", "call `setFilterGroupIndex(0)` on the fixture"},
    {"makeDynamic", "setDynamic()"},
    {"refilter", "fixture.refilter()"},
    {"rayCast", "world.rayCast"},
    {"bullet", "setBullet(true)"},
    {"teleport", "setPosition"},
    {"listen", "world.on('begin-contact', listener)"},
    {"chain", "`Chain`"},
    {"end", "`end-contact`"},
});

constexpr auto loveTerms = std::to_array<EngineTerm>({
    {"enable", "setActive(true)"},
    {"preSolve", "`preSolve`"},
    {"filter", "the function given to `World:setContactFilter`"},
    {"leaveGroup", "call `setGroupIndex(0)` on the fixture"},
    {"makeDynamic", "setType('dynamic')"},
    {"refilter", "fixture:setFilterData(fixture:getFilterData())"},
    {"rayCast", "World:rayCast"},
    {"bullet", "setBullet(true)"},
    {"teleport", "setPosition"},
    {"listen", "World:setCallbacks"},
    {"chain", "shape from `love.physics.newChainShape`"},
    {"end", "`endContact`"},
});

}  // namespace

constexpr EngineWords box2d2Words{
    box2d2Rules,
    {"The `maskBits` of {a} lack {value}{named}, which is in the `categoryBits` of {b}. Add it with `SetFilterData`.",
     "The `categoryBits` of {b} are 0, which no mask accepts. Set them to {value}{named} with `SetFilterData`."},
    box2d2Terms};

constexpr EngineWords planckWords{
    box2d2Rules,
    {"The `filterMaskBits` of {a} lack {value}{named}, which is in the `filterCategoryBits` of {b}. Add it with "
     "`setFilterMaskBits`.",
     "The `filterCategoryBits` of {b} are 0, which no mask accepts. Call `setFilterCategoryBits({value})`."},
    planckTerms};

constexpr EngineWords loveWords{
    box2d2Rules,
    {"The mask of {a} shuts out category {layer}{named}, which {b} is in. Take {layer} out of its `setMask` call, "
     "which lists the categories not to collide with.",
     "{b} is in no category, so no mask can accept it. Call `setCategory({layer})` on its fixture."},
    loveTerms};

}  // namespace broadscope
