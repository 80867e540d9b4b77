#include "app/console.h"
#include "app/flags.h"

namespace broadscope::app {
namespace {

/// Runs a command. An error that ends it is reported with the name of the file that it was working on.
template <typename Command, typename... Arguments>
Exit executeOnFile(const Command& command, Arguments... arguments)
{
    try {
        return command.execute(arguments...);
    } catch (const std::bad_alloc&) {
        return refuse({command.input.file, {}, "there is not enough memory; try fewer objects, or smaller pools"});
    } catch (const std::exception& error) {
        return refuse({command.input.file, {}, error.what()});
    }
}

Exit execute(int argc, char** argv)
{
    CLI::App program("A visual debugger and level sandbox for 2D collision. With no command it opens the window.",
                     "broadscope");
    program.set_version_flag("--version", "broadscope " BROADSCOPE_VERSION);
    program.require_subcommand(0, 1);
    program.footer("Exit status: 0 fine, 1 errors found, 2 bad input or usage.");
    WindowCommand window;
    CLI::Option* file =
        program.add_option("FILE", window.input.file, "A level, map or trace to open (default: a running demo)");
    std::string address;
    const CLI::Option* listen =
        program.add_option("--listen", address, "Show a running game (default: port 7447, on this computer only)")
            ->type_name("[[ADDRESS:]PORT]")
            ->expected(0, 1)
            ->excludes(file);
    addOrigins(program, window.origins);
    addImportChoices(program, window.input);
    RunCommand run;
    const CLI::App& runFlags = addRun(program, run);
    RenderCommand render;
    const CLI::App& renderFlags = addRender(program, render);
    CheckCommand check;
    const CLI::App& checkFlags = addCheck(program, check);
    ReachCommand reach;
    const CLI::App& reachFlags = addReach(program, reach);
    ReportCommand report;
    const CLI::App& reportFlags = addReport(program, report);
    GradeCommand grade;
    const CLI::App& gradeFlags = addGrade(program, grade);
    // What follows -- is the student's command. It is taken off, or its first word would be read as the assignment.
    if (char** mark = std::find(argv, argv + argc, std::string_view("--"));
        argc > 1 && argv[1] == std::string_view("grade")) {
        grade.command.assign(std::min(mark + 1, argv + argc), argv + argc);
        argc = static_cast<int>(mark - argv);
    }
    WhyCommand why;
    const CLI::App& whyFlags = addWhy(program, why);
    QueryCommand query;
    const CLI::App& queryFlags = addQuery(program, query);
    DiffCommand diff;
    const CLI::App& diffFlags = addDiff(program, diff);
    ShrinkCommand shrink;
    const CLI::App& shrinkFlags = addShrink(program, shrink);
    ImportCommand importing;
    const CLI::App& importFlags = addImport(program, importing);
    ExportCommand exporting;
    const CLI::App& exportFlags = addExport(program, exporting);
    TuneCommand tune;
    const CLI::App& tuneFlags = addTune(program, tune);
    RecordCommand record;
    const CLI::App& recordFlags = addRecord(program, record);
    try {
        program.parse(argc, argv);
        const bool forWindow =
            file->count() + listen->count() + window.origins.size() > 0 || window.input.choices != ImportChoices{};
        if (forWindow && !program.get_subcommands().empty())
            throw CLI::ValidationError("The command must come first, before its file and options");
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Exit::Fine : Exit::BadInput;
    }
    if (runFlags.parsed()) return executeOnFile(run);
    if (renderFlags.parsed()) return executeOnFile(render, argv[0]);
    if (checkFlags.parsed()) return executeOnFile(check);
    if (reachFlags.parsed()) return executeOnFile(reach);
    if (reportFlags.parsed()) return executeOnFile(report, argv[0]);
    if (gradeFlags.parsed()) return grade.execute(argv[0]);
    if (whyFlags.parsed()) return executeOnFile(why);
    if (queryFlags.parsed()) return executeOnFile(query);
    if (diffFlags.parsed()) return executeOnFile(diff);
    if (shrinkFlags.parsed()) return executeOnFile(shrink);
    if (importFlags.parsed()) return executeOnFile(importing);
    if (exportFlags.parsed()) return executeOnFile(exporting);
    if (tuneFlags.parsed()) return executeOnFile(tune);
    if (recordFlags.parsed()) return record.execute(argv[0]);
    if (listen->count() > 0) window.listen = address;
    return window.execute(argv[0]);
}

}  // namespace
}  // namespace broadscope::app

int main(int argc, char** argv)
{
    const broadscope::app::Console console;
    try {
        return static_cast<int>(broadscope::app::execute(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(broadscope::app::refuse({.cause = "there is not enough memory"}));
    } catch (const std::exception& error) {
        return static_cast<int>(broadscope::app::refuse({.cause = error.what()}));
    }
}
