#include "core/reach/jump_arc.h"

#include "core/sim/simulation.h"

namespace broadscope {
namespace {

enum class JumpStyle : std::uint8_t { Full, Tapped, WithExtraJumps };

JumpArc arcOf(const LevelObject& model, Vec2 gravity, JumpStyle style)
{
    Level level;
    level.setup.gravity = gravity;
    level.setup.types = {{.name = "player"}};
    const Key key = level.add({.id = "player", .box = {0, 0, 1, 1}, .behaviour = model.behaviour}).key;
    Simulation simulation(std::move(level));
    // It starts as if it had run along a floor at full speed.
    simulation.restore(key, {.velocity = {model.behaviour.speed, 0},
                             .state = {.landedOn = Vec2{}, .run = {model.behaviour.speed, 0}}});

    JumpArc arc{{{}}};
    constexpr std::size_t mostFrames = 1200;
    for (bool up = true; arc.points.size() < mostFrames && arc.points.back().y < model.behaviour.jump;) {
        simulation.step({{.right = true, .up = up}});
        const PlayerSnapshot now = simulation.snapshotOf(key);
        arc.points.push_back(now.origin);
        arc.height = std::max(arc.height, -now.origin.y);
        if (now.origin.y <= 0) arc.distance = now.origin.x;
        // An extra jump needs the key to be let go, and pressed again at the top.
        up = style == JumpStyle::Full || (style == JumpStyle::WithExtraJumps && (now.velocity.y < 0 || !up));
    }
    return arc;
}

}  // namespace

std::vector<JumpArc> jumpArcsOf(const Level& level)
{
    const LevelObject* player = level.firstPlayer();
    if (player == nullptr || player->behaviour.kind != BehaviourKind::PlatformPlayer || player->behaviour.jump <= 0 ||
        player->behaviour.gravityIn(level.setup.gravity.y) <= 0)
        return {};
    std::vector arcs{arcOf(*player, level.setup.gravity, JumpStyle::Full)};
    if (player->behaviour.tuning.jumpRelease < 1)
        arcs.push_back(arcOf(*player, level.setup.gravity, JumpStyle::Tapped));
    if (player->behaviour.tuning.extraJumps > 0)
        arcs.push_back(arcOf(*player, level.setup.gravity, JumpStyle::WithExtraJumps));
    return arcs;
}

}  // namespace broadscope
