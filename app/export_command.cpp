#include "app/commands.h"
#include "app/flags.h"
#include "ui/document/saving.h"

namespace broadscope::app {

Exit ExportCommand::execute() const
{
    const std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    const Result<std::string> text = exportLevel(*level, format.value(), output);
    if (!text) return refuse({input.file, {}, text.error().cause});
    OutputFile file = exportOutput(*level, format.value(), output);
    file.inputs.emplace_back(input.file);
    const auto error = ui::saveFile(file, *text);
    return error ? refuse(*error) : Exit::Fine;
}

CLI::App& addExport(CLI::App& program, ExportCommand& convert)
{
    CLI::App& command =
        addCommand(program, "export", "Write a level as a Tiled map, or its matrix for another engine", convert.input);
    addChoice(command, "--to", convert.format, "The format")->required();
    command.add_option("-o,--output", convert.output, "The file to write")->required()->type_name("OUT");
    return command;
}

}  // namespace broadscope::app
