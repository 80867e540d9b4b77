#include "app/commands.h"

#include <iostream>

namespace broadscope::app {

std::optional<Level> Input::load() const
{
    Result<LoadedLevel> loaded = loadLevel(file, {.levelName = levelName});
    if (!loaded) {
        refuse(loaded.error());
        return std::nullopt;
    }
    for (const Diagnostic& note : loaded->notes)
        std::cerr << (loaded->imported() ? "note: " : "warning: ") << note.text() << '\n';
    BroadPhaseSettings& settings = loaded->level.setup.broadPhase;
    settings.strategy = strategy.value_or(settings.strategy);
    settings.cellSize = cellSize.value_or(settings.cellSize);
    settings.pcl = pcl.value_or(settings.pcl);
    return std::move(loaded->level);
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
