#include "core/analysis/audit.h"
#include "core/frame/frame.h"
#include "core/history/history.h"
#include "core/history/recorded_run.h"
#include "core/level/generated_scene.h"
#include "tests/bench/bench.h"

#include <iostream>

namespace broadscope::bench {
namespace {

Level swarmLevel(std::size_t objects, std::size_t oneMoverIn)
{
    Level level = generateScene(SceneKind::Swarm, objects).asLevel();
    for (std::size_t i = 0; i < objects; ++i) {
        if (i % oneMoverIn != 0) level.objects[i].velocity = {};
    }
    return level;
}

}  // namespace

/// Ten minutes of play, with a fifth of the objects moving.
void benchmarkHistory(std::size_t objects)
{
    constexpr FrameNumber frames = 36'000;
    RecordedRun run(swarmLevel(objects, 5));
    History history;
    for (; run.frame()->number <= frames; run.step({})) history.add(run.frame());
    std::cout << "holds frames " << history.first() << " to " << history.last() << " in "
              << (history.bytesUsed() >> 20U) << " MB; peak memory " << peakMegabytes() << " MB\n";
    Random random(2);
    const auto seek = [&] {
        return history.at(history.first() + random.below(static_cast<std::uint64_t>(history.last() - history.first())));
    };
    std::cout << "a seek: " << millisecondsFor([&] {
                                   for (int i = 0; i < 100; ++i) seek();
                               }) / 100
              << " ms\n";
    std::cout << "resuming from the end: "
              << millisecondsFor([&] { run.resumeFrom(frames, [](double /*done*/) { return true; }); }) << " ms\n";
}

/// All that the worker does for one frame, with every object moving.
void benchmarkAudit(std::size_t objects)
{
    constexpr int frames = 300;
    RecordedRun run(swarmLevel(objects, 1));
    History history;
    double stepping = 0;
    double keeping = 0;
    double auditing = 0;
    std::size_t errors = 0;
    for (int i = 0; i < frames; ++i) {
        stepping += millisecondsFor([&] { run.step({}); });
        keeping += millisecondsFor([&] { history.add(run.frame()); });
        auditing += millisecondsFor([&] {
            errors += static_cast<std::size_t>(std::ranges::count_if(audit(*run.frame()), isError, &Finding::kind));
        });
    }
    std::cout << "ms a frame: step and record " << stepping / frames << ", history " << keeping / frames << ", audit "
              << auditing / frames << "; " << errors << " errors\n";
}

}  // namespace broadscope::bench
