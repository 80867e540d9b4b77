#include "app/commands.h"
#include "ui/document/saving.h"
#include "ui/theme/wording.h"

namespace broadscope::app {

Exit ExportCommand::execute() const
{
    std::error_code unknown;
    if (std::filesystem::equivalent(input.file, output, unknown))
        return refuse({output, {}, "is the file being exported; choose another name"});
    const std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    if (const auto objection = objectionToExport(*level, output)) return refuse(*objection);
    const Result<std::string> text = exportLevel(*level, format.value(), output);
    if (!text) return refuse({input.file, {}, text.error().cause});
    const auto error = ui::saveAtomically(ui::qPath(output), *text);
    return error ? refuse(*error) : Exit::Fine;
}

}  // namespace broadscope::app
