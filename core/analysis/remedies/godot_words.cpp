#include "core/analysis/remedies/engine_words.h"

#include <array>

namespace broadscope {
namespace {

constexpr auto godotRules = std::to_array<RemedyRule>({
    {ProvenCause::Off, "monitor", when::firstIsBlind, "Turn `monitoring` on for {a}."},
    {ProvenCause::Off, "monitor", "Turn `monitoring` and `monitorable` on for {a}."},
    {ProvenCause::Off, "process_mode",
     "Change the `process_mode` that disables {a}, or set its `disable_mode` to `DISABLE_MODE_KEEP_ACTIVE`."},
    {ProvenCause::Off, "disabled",
     "Turn `disabled` off on the collision shape of {a}. Inside a physics signal, use `set_deferred(\"disabled\", "
     "false)`."},
    {ProvenCause::Ignored, "monitorable", when::onlyFirstIsSensor,
     "Turn `monitorable` on for {a}. Without it, an Area2D does not detect static bodies or tiles."},
    {ProvenCause::Ignored, "monitorable",
     "Turn `monitorable` on for the one of {a} and {b} that the other should detect."},
    {ProvenCause::Ignored, "exception",
     "If they should collide, call `remove_collision_exception_with` on the body that has the exception, or turn "
     "`disable_collision` off on any joint between them."},
    {ProvenCause::Ignored, "joint", "If they should collide, turn `disable_collision` off on the joint between them."},
    {ProvenCause::BodyKinds, when::firstIsKinematic,
     "Move {a} as a {character}, with `move_and_slide` or `move_and_collide`. Setting its `position` tests nothing. To "
     "be told of overlaps, give it an Area2D."},
    {ProvenCause::BodyKinds, when::neitherIsDynamic,
     "Make {a} a {character} and move it with `move_and_slide`. To be told of overlaps, give it an Area2D."},
    {ProvenCause::TooFast, when::secondIsSensor,
     "An Area2D sees only where each step ends, whatever `continuous_cd` says. Give {a} a {cast} as long as its step, "
     "with `collide_with_areas` on, or make {b} thicker."},
    {ProvenCause::TooFast, when::anySensor,
     "An Area2D sees only where each step ends. Give {a} a {cast} as long as its step, and call `{update}` before each "
     "move."},
    {ProvenCause::TooFast, when::firstIsDynamic,
     "Set the `continuous_cd` of {a} to `CCD_MODE_CAST_RAY`, or make {b} thicker."},
    {ProvenCause::TooFast, when::always,
     "Move {a} as a {character}, with `move_and_collide`, which tests the whole move. Setting its `position` does "
     "not."},
    {ProvenCause::Deaf, "contact_monitor", "Turn `contact_monitor` on for {a}, and set its `{contacts}` above 0."},
    {ProvenCause::Deaf, "contacts_reported", "Set the `{contacts}` of {a} above 0, with `contact_monitor` on."},
    {ProvenCause::Deaf, "not monitorable", "Turn `monitorable` on for {b}, so that {a} gets `area_entered`."},
    {ProvenCause::Deaf, "monitorable is off", "Turn `monitorable` on for {a}, so that {b} gets `area_entered`."},
    {ProvenCause::Deaf, "not monitoring", "Turn `monitoring` on for {b}, so that it gets `area_entered`."},
    {ProvenCause::Deaf, "mask lacks", "In the `collision_mask` of {a}, tick a layer that {b} is on."},
    {ProvenCause::Deaf, "on no layer", "In the `collision_mask` of {b}, tick a layer that {a} is on."},
    {ProvenCause::Deaf, "connect", when::secondIsSensor,
     "Connect the `area_entered` signal of {a}. `body_entered` is not emitted for another Area2D."},
    {ProvenCause::Deaf, "connect", "Connect the `body_entered` signal of {a}."},
    {ProvenCause::InnerEdge, when::firstIsRound,
     "Replace the shapes of {b} and its neighbours with one CollisionPolygon2D."},
    {ProvenCause::InnerEdge, when::always,
     "Give {a} a CapsuleShape2D or a CircleShape2D. Or replace the shapes of {b} and its neighbours with one "
     "CollisionPolygon2D."},
    {ProvenCause::OtherPiece, when::always,
     "`body_shape_exited` and `area_shape_exited` are emitted for each shape. Use `body_exited` or `area_exited`, "
     "which wait for the last."},
});

constexpr auto godot3Terms = std::to_array<EngineTerm>({
    {"character", "KinematicBody2D"},
    {"cast", "RayCast2D"},
    {"update", "force_raycast_update"},
    {"contacts", "contacts_reported"},
});

constexpr auto godot4Terms = std::to_array<EngineTerm>({
    {"character", "CharacterBody2D"},
    {"cast", "ShapeCast2D"},
    {"update", "force_shapecast_update"},
    {"contacts", "max_contacts_reported"},
});

constexpr std::string_view godotLayerToTick =
    "{b} is on no layer, so no mask can accept it. Tick layer {layer}{named} in its `collision_layer`.";

}  // namespace

constexpr EngineWords godot3Words{godotRules,
                                  {"The `collision_mask` of {a} lacks layer {layer}{named}, which {b} is on. Tick it, "
                                   "or call `set_collision_mask_bit({bit}, true)`, which counts from 0.",
                                   godotLayerToTick},
                                  godot3Terms};

constexpr EngineWords godot4Words{
    godotRules,
    {"The `collision_mask` of {a} lacks layer {layer}{named}, which {b} is on. Tick it, or call "
     "`set_collision_mask_value({layer}, true)`. A node detects, or is stopped by, only what its own mask has.",
     godotLayerToTick},
    godot4Terms};

}  // namespace broadscope
