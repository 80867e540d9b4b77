#include "core/reach/route_run.h"

#include "core/reach/local_world.h"

namespace broadscope {
namespace {

Level withRoute(Level level, const Route& route)
{
    level.recording.clear();
    FrameNumber frame = 0;
    std::optional<Buttons> held;
    for (const Press& press : route) {
        if (press.frames > 0 && held != press.buttons)
            level.recording.push_back({frame, Inputs{held.emplace(press.buttons)}});
        frame += press.frames;
    }
    level.recording.push_back({frame, Inputs{}});
    return level;
}

/// Returns where the player is after each frame of a run.
std::vector<Box> courseOf(const Level& run)
{
    const Key player = run.firstPlayer()->key;
    std::vector<Box> course;
    for (Simulation simulation(run); simulation.isReplaying();) {
        simulation.step();
        const SimulationState& sim = simulation.state();
        const Object& object = sim.objects()[sim.actors.find(player)->id];
        course.push_back(object.active ? object.box : Box());
    }
    return course;
}

}  // namespace

RouteRun runOfRoute(const Level& level, const Reach& reach, const Route& route, std::optional<Key> target)
{
    Level whole = withRoute(level, route);
    if (reach.stilling.changesNothingIn(level)) return {std::move(whole)};
    Level stilled = whole;
    Edit edit = reach.stilling;
    swapInto(stilled, edit);
    const auto isAlike = [](const Box& a, const Box& b) { return length(a.position() - b.position()) < 0.2F; };
    if (target ? runGetsTo(whole, *target) : std::ranges::equal(courseOf(whole), courseOf(stilled), isAlike))
        return {std::move(whole)};
    return {std::move(stilled), true};
}

bool runGetsTo(const Level& run, Key target)
{
    Simulation simulation(run);
    const SimulationState& sim = simulation.state();
    const auto shapeOf = [&](Key key) { return sim.objects().placedShapeIn(sim.actors.find(key)->id.slot); };
    const Key player = run.firstPlayer()->key;
    while (!hasGotTo(shapeOf(player), shapeOf(target), true)) {
        if (!simulation.isReplaying()) return false;
        simulation.step();
    }
    return true;
}

}  // namespace broadscope
