#include "app/flags.h"
#include "app/input_frames.h"
#include "app/offscreen.h"
#include "app/progress_line.h"
#include "core/history/recorded_run.h"
#include "ui/document/saving.h"
#include "ui/sharing/report.h"
#include "ui/theme/wording.h"

namespace broadscope::app {

Exit ReportCommand::execute(char* program) const
{
    const OutputFile file{output, FileKind::Report, {input.file}};
    if (const auto error = checkOverwrite(file)) return refuse(*error);
    const std::optional<InputFrames> opened = InputFrames::open(input);
    if (!opened) return Exit::BadInput;
    const LoadedLevel* loaded = opened->level();
    ui::ReportSubject subject{ui::qPath(std::filesystem::path(input.file).filename()), runOf(input, loaded)};
    subject.run.frames.last = opened->lastFrame(frames);
    if (loaded != nullptr) {
        subject.level = withRecordedEdits(loaded->level);
        subject.art = artOf(*loaded);
    }

    const OffscreenApplication application(program);
    printArtProblems(input, subject.art.get());
    ProgressLine progress("working");
    const Result<std::string> page = ui::writeReport(subject, std::ref(progress));
    progress.clear();
    if (!page) return refuse(page.error());
    const std::optional<Diagnostic> error = ui::saveFile(file, *page);
    return error ? refuse(*error) : Exit::Fine;
}

CLI::App& addReport(CLI::App& program, ReportCommand& report)
{
    CLI::App& command =
        addCommand(program, "report", "Write one HTML page with pictures of all that was found", report.input);
    addFrames(command, "--frames", report.frames, "The last frame to audit (default: 600, or all of a trace)");
    command.add_option("-o,--output", report.output, "The page to write")->required()->type_name("OUT.html");
    return command;
}

}  // namespace broadscope::app
