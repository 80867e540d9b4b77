#include "app/commands.h"

#include "core/capture/trace_reader.h"
#include "core/course/lesson_file.h"
#include "core/faults/faults.h"
#include "core/level/edit.h"

#include <iostream>

namespace broadscope::app {

std::optional<Level> Input::load() const
{
    std::optional<LoadedLevel> loaded = loadWhole();
    return loaded ? std::optional(std::move(loaded->level)) : std::nullopt;
}

bool Input::namesTrace() const
{
    if (!isTrace(file)) return false;
    if (strategy || cellSize || pcl || threads || noFaults || !faults.empty() || choices != ImportChoices{})
        std::cerr << "note: " << file << " is a trace, so the options for levels and maps do nothing\n";
    return true;
}

std::optional<LoadedLevel> Input::loadWhole() const
{
    if (isTrace(file)) {
        refuse({file, {}, "is a trace, and this needs a level; broadscope import makes one of it"});
        return std::nullopt;
    }
    if (isLesson(file)) {
        refuse({file,
                {},
                "is a lesson, and this needs a level; the window opens lessons, and broadscope check tests them"});
        return std::nullopt;
    }
    Result<LoadedLevel> loaded = loadLevel(file, {choices});
    if (!loaded) {
        refuse(loaded.error());
        return std::nullopt;
    }
    for (const Diagnostic& note : loaded->notes)
        std::cerr << (loaded->imported() ? "note: " : "warning: ") << note.text() << '\n';
    const auto overrideIn = [this](Setup& setup) {
        BroadPhaseSettings& settings = setup.broadPhase;
        settings.strategy = strategy.value_or(settings.strategy);
        settings.cellSize = cellSize.value_or(settings.cellSize);
        settings.pcl = pcl.value_or(settings.pcl);
        settings.threads = threads.value_or(settings.threads);
        if (noFaults || !faults.empty()) setup.faults = faults;
    };
    Level& level = loaded->level;
    changeEverySetup(level, overrideIn);
    for (const FaultKind fault : faults) {
        const std::string_view why = whyHarmless(fault, level);
        if (!why.empty()) std::cerr << "note: " << nameOf(fault) << " can do nothing here: " << why << '\n';
    }
    return std::move(*loaded);
}

FrameNumber framesFor(const Level& level, std::optional<FrameNumber> asked)
{
    constexpr FrameNumber usual = 600;
    return asked.value_or(std::max(usual, level.recording.empty() ? 0 : level.recording.back().after));
}

Exit refuse(const Diagnostic& error)
{
    std::cerr << "error: " << error.text() << '\n';
    return Exit::BadInput;
}

Exit finishOutput(Exit otherwise)
{
    return std::cout.flush() ? otherwise : refuse({"standard output", {}, "cannot be written"});
}

}  // namespace broadscope::app
