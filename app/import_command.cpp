#include "app/commands.h"
#include "app/flags.h"
#include "app/progress_line.h"
#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/formats/native/level_writer.h"
#include "ui/document/saving.h"

#include <iostream>

namespace broadscope::app {

namespace {

std::optional<LoadedLevel> levelToImport(const ImportCommand& command)
{
    const Input& input = command.input;
    if (input.namesTrace()) {
        ProgressLine progress("reading");
        std::vector<Diagnostic> notes;
        Result<Level> level = levelFromTrace(
            input.file, {command.first.value_or(0), command.last.value_or(allFrames.last)}, std::ref(progress), &notes);
        progress.clear();
        for (const Diagnostic& note : notes) std::cerr << "note: " << note.text() << '\n';
        if (level) return LoadedLevel{std::move(*level)};
        refuse(level.error());
        return std::nullopt;
    }
    std::optional<LoadedLevel> loaded = input.loadWhole();
    if (!loaded || (loaded->imported() && !command.first && !command.last)) return loaded;
    refuse({input.file,
            {},
            loaded->imported() ? "is no trace, so it has no frames to choose" : "is a Broadscope level already"});
    return std::nullopt;
}

}  // namespace

Exit ImportCommand::execute() const
{
    const std::optional<LoadedLevel> loaded = levelToImport(*this);
    if (!loaded) return Exit::BadInput;
    const Level& level = loaded->level;
    const OutputFile file{output, fileKindOf(level), {input.file}};
    if (const auto error = ui::saveFile(file, writeLevelFor(level, output))) return refuse(*error);
    std::cout << output << ": " << counted(level.objects.size(), "object") << " of "
              << counted(level.setup.types.size(), "type");
    if (loaded->savedByMerging > 0) std::cout << "; merging tiles saved " << grouped(loaded->savedByMerging);
    std::cout << '\n';
    return finishOutput();
}

CLI::App& addImport(CLI::App& program, ImportCommand& convert)
{
    CLI::App& command = addCommand(program, "import",
                                   "Make a level of a Tiled or LDtk map, a Godot scene, a trace, Unity's "
                                   "Physics2DSettings.asset or Godot's project.godot",
                                   convert.input);
    addFrames(command, "--first", convert.first, "The first frame to take from a trace");
    addFrames(command, "--last", convert.last, "The last frame to take from a trace");
    command.add_option("-o,--output", convert.output, "The level to write")->required()->type_name("OUT");
    return command;
}

}  // namespace broadscope::app
