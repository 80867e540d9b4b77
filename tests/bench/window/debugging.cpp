#include "core/analysis/audit.h"
#include "core/experiments/check_run.h"
#include "core/frame/frame.h"
#include "core/history/frame_packing.h"
#include "core/history/history.h"
#include "core/history/recorded_run.h"
#include "core/level/generated_scene.h"
#include "core/sim/frame_recorder.h"
#include "core/sources/simulation_source.h"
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
    std::cout << "resuming from the end: " << millisecondsFor([&] {
        run.resumeFrom(
            frames, [](double /*done*/) { return true; }, history.at(frames - 1));
    }) << " ms\n";
}

/// The work that each frame takes under `packed`, with every object moving. In the window these three have a thread
/// each.
void benchmarkAudit(std::size_t objects)
{
    constexpr int frames = 300;
    Level level = swarmLevel(objects, 1);
    level.setup.broadPhase.strategy = Strategy::Packed;
    RecordedRun run(std::move(level));
    Auditor auditor;
    double stepping = 0;
    double packing = 0;
    double auditing = 0;
    std::size_t bytes = 0;
    std::size_t errors = 0;
    for (int i = 0; i < frames; ++i) {
        const FramePtr before = i % 30 == 0 ? std::make_shared<const Frame>() : run.frame();
        stepping += millisecondsFor([&] { run.step({}); });
        packing += millisecondsFor([&] { bytes += packFrame(*run.frame(), *before).size(); });
        auditing += millisecondsFor([&] {
            errors +=
                static_cast<std::size_t>(std::ranges::count_if(auditor.audit(run.frame()), isError, &Finding::kind));
        });
    }
    std::cout << "ms a frame: step and record " << stepping / frames << ", pack " << packing / frames << ", audit "
              << auditing / frames << "; " << bytes / frames / 1000 << " KB a frame; " << errors << " errors\n";
}

/// `check` beside `run`, on a level of still tiles with twenty movers.
void benchmarkStillLevel(std::size_t tiles)
{
    constexpr FrameNumber frames = 1000;
    Level level = generateScene(SceneKind::Level, 400).asLevel();
    std::erase_if(level.objects, [](const LevelObject& object) { return !object.isMobile(); });
    constexpr std::size_t columns = 240;
    for (std::size_t i = 0; i < tiles; ++i) {
        const std::size_t row = i / columns;
        level.add({.id = "tile-" + std::to_string(i),
                   .type = typeAt(1),
                   .box = {16 * static_cast<float>(i % columns), 32 * static_cast<float>(row), 16, 16}});
    }
    const auto running = streamLevel(level, Detail::Events);
    const auto checking = streamLevel(level, Detail::Full);
    std::cout << "ms a frame: run " << millisecondsFor([&] {
                                           for (FrameNumber i = 0; i < frames; ++i)
                                               static_cast<void>(running->next({}));
                                       }) / frames
              << ", check " << millisecondsFor([&] {
                                   static_cast<void>(checkFrames(*checking, {0, frames - 1}));
                               }) / frames
              << '\n';
}

}  // namespace broadscope::bench
