#include "app/commands.h"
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

}  // namespace broadscope::app
