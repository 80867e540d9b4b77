#include "app/commands.h"
#include "core/base/text.h"
#include "ui/playback/page_origins.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace broadscope::app {
namespace {

template <typename Enum>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, std::optional<Enum>& target, const std::string& help)
{
    const auto names = namesOf(Enum{});
    return command
        .add_option_function<std::string>(
            flag, [&target](const std::string& name) { target = fromName<Enum>(name); }, help)
        ->check(CLI::IsMember(std::vector<std::string>(names.begin(), names.end())));
}

/// Reads a flag's number. CLI11's own conversion would read 010 as octal, and let "nan" through a range check.
template <typename Number>
Number numberIn(const std::string& text, Number least, Number most, const std::string& flag)
{
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) return value;
    const auto spelled = [](double bound) {
        return std::string(bound < 0 ? "-" : "") + grouped(static_cast<std::size_t>(std::abs(bound)));
    };
    throw CLI::ValidationError(
        flag, inQuotes(text) + " is not a " + (std::is_integral_v<Number> ? "whole number" : "number") + " from " +
                  spelled(static_cast<double>(least)) + " to " + spelled(static_cast<double>(most)));
}

template <typename Number, typename Target>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                       const std::string& help)
{
    const auto read = [=, &target](const std::string& text) { target = numberIn(text, least, most, flag); };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

constexpr FrameNumber latestFrame = 1'000'000'000'000;

template <typename Target>
CLI::Option* addFrames(CLI::App& command, const std::string& flag, Target& target, const std::string& help)
{
    return addNumber<FrameNumber>(command, flag, target, 0, latestFrame, help);
}

NamedRole namedRoleIn(const std::string& text)
{
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0)
        throw CLI::ValidationError("--role", inQuotes(text) + " is not of the form NAME=ROLE, such as Spikes=hazard");
    const std::string word = CLI::detail::trim_copy(text.substr(equals + 1));
    const std::optional<TypeRole> role = fromName<TypeRole>(lowerCase(word));
    if (!role)
        throw CLI::ValidationError("--role",
                                   inQuotes(word) + " is not one of " + CLI::detail::join(namesOf(TypeRole{}), ", "));
    return {CLI::detail::trim_copy(text.substr(0, equals)), *role};
}

void addImportChoices(CLI::App& command, Input& input)
{
    ImportChoices& choices = input.choices;
    command.add_option("--level", choices.level, "The level to take from a map with several (default: the first)")
        ->type_name("NAME");
    command
        .add_option("--solid", choices.solid,
                    "A layer of a map that is solid, or '*' for all its tile and IntGrid layers; repeat it for more "
                    "(default: a guess)")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    command.add_flag_callback(
        "--no-merge", [&choices] { choices.merge = false; },
        "Keep a map's tiles apart, instead of merging them into larger boxes");
    command.add_flag_callback(
        "--no-tile-shapes", [&choices] { choices.tileShapes = false; },
        "Take whole tiles, instead of their own collision shapes");
    addChoice(command, "--view", choices.view,
              "Whether a map is seen from the side, with gravity, or from above (default: a guess)");
    const auto takeRoles = [&choices](const std::vector<std::string>& given) {
        for (const std::string& text : given) choices.roles.push_back(namedRoleIn(text));
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--role", takeRoles,
            "The role of a map's layer, class, object, or tile as TILESET:NUMBER; repeat it for more")
        ->type_name("NAME=ROLE")
        ->allow_extra_args(false);
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& help, Input& input)
{
    CLI::App& command = *program.add_subcommand(name, help);
    command.add_option("FILE", input.file, "A level, a Tiled or LDtk map, a Godot scene, or a game's trace")
        ->required();
    addImportChoices(command, input);
    addChoice(command, "--strategy", input.strategy, "How to find pairs, whatever the file says");
    addNumber(command, "--cell-size", input.cellSize, limits::smallestNode, limits::coordinate,
              "The grid's node size in pixels, whatever the file says");
    addChoice(command, "--pcl", input.pcl, "How the grid keeps its potential collision lists, whatever the file says");
    addNumber<std::uint32_t>(command, "--threads", input.threads, 1, limits::threads,
                             "How many the packed strategy uses, whatever the file says");
    const auto names = namesOf(FaultKind{});
    std::vector<std::string> faults(names.begin(), names.end());
    faults.emplace_back("none");
    const auto takeFaults = [&input](const std::vector<std::string>& given) {
        for (const std::string& word : given) {
            if (const auto fault = fromName<FaultKind>(word)) input.faults.insert(*fault);
        }
        input.noFaults = input.faults.empty();
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--fault", takeFaults, "A mistake for the engine to make, instead of the file's; repeat it for more")
        ->check(CLI::IsMember(faults))
        ->allow_extra_args(false);
    return command;
}

CLI::App& addRun(CLI::App& program, RunCommand& run)
{
    CLI::App& command = addCommand(program, "run", "Run frames 0 to N, and print a summary or each frame", run.input);
    addFrames(command, "--frames", run.frames, "The last frame (default: 600, or all of a trace)");
    CLI::Option* json = command.add_flag("--json", run.json, "Print one line of JSON a frame");
    command.add_flag("--contacts", run.contacts, "Add each pair's points, normal and depth to the JSON")->needs(json);
    command
        .add_option("--trace", run.trace, "Write the frames as a trace instead: compact for .bstrace, else JSON Lines")
        ->type_name("OUT")
        ->excludes(json);
    return command;
}

void addOrigins(CLI::App& command, std::vector<std::string>& origins)
{
    command.add_option("--allow-origin", origins, "Also accept a game from the web pages at this address")
        ->type_name("URL")
        ->allow_extra_args(false)
        ->check([](const std::string& text) {
            return ui::PageOrigins::originOf(QString::fromStdString(text))
                       ? std::string()
                       : inQuotes(text) + " is not a web address such as https://example.com";
        });
}

CLI::App& addRecord(CLI::App& program, RecordCommand& record)
{
    CLI::App& command = *program.add_subcommand("record", "Write what a running game sends to a trace, with no window");
    command.add_option("-o,--output", record.output, "The trace to write: compact for .bstrace, else JSON Lines")
        ->required()
        ->type_name("FILE");
    command
        .add_option("--listen,--port", record.address,
                    "Where to take the game (default: port 7447, on this computer only)")
        ->type_name("[ADDRESS:]PORT")
        ->expected(0, 1);
    addNumber<std::uint64_t>(command, "--frames", record.frames, 1, 1'000'000'000'000, "Stop after this many frames");
    command.add_flag("--once", record.once, "Stop when the game goes, instead of waiting for its next run");
    addOrigins(command, record.origins);
    return command;
}

CLI::App& addRender(CLI::App& program, RenderCommand& render)
{
    constexpr int largestPicture = 16'384;
    CLI::App& command = addCommand(program, "render",
                                   "Draw the canvas with its overlays: one frame, or several as a GIF", render.input);
    const auto takeRange = [&render](const std::string& text) {
        const std::size_t colon = text.find(':');
        if (colon == std::string::npos)
            throw CLI::ValidationError("--frames", inQuotes(text) + " is not of the form A:B, such as 0:120");
        const auto first = numberIn<FrameNumber>(text.substr(0, colon), 0, latestFrame, "--frames A");
        render.frames = {first, numberIn<FrameNumber>(text.substr(colon + 1), first, latestFrame, "--frames B")};
    };
    addFrames(command, "--frame", render.frame, "The frame to draw (default: 0)")
        ->excludes(
            command.add_option_function<std::string>("--frames", takeRange, "The first and the last frame of a GIF")
                ->type_name("A:B"));
    command.add_option("-o,--output", render.output, "The picture to write: .png, .svg or .gif")
        ->required()
        ->type_name("OUT");
    addNumber(command, "--width", render.width, 16, largestPicture, "In pixels (default: 1280)");
    addNumber(command, "--height", render.height, 16, largestPicture, "In pixels (default: 720)");
    command.add_flag("--light", render.light, "Use the light theme");
    command
        .add_option_function<std::string>(
            "--overlays", [&render](const std::string& list) { render.overlays = CLI::detail::split(list, ','); },
            "Only these, between commas: art, reach, cost, nodes, dirty, pcls, intervals, tree, rows, cells, squares, "
            "contacts, "
            "findings, view, heat, paths, box2d; or all, or none")
        ->type_name("LIST");
    command.add_option("--select", render.select, "Show this object's PCL")->type_name("ID");
    return command;
}

void addExpect(CLI::App& command, Expectations& expected)
{
    const auto takeExpected = [&expected](const std::vector<std::string>& given) {
        for (const std::string& pair : given) {
            const std::size_t colon = pair.find(':');
            if (colon == 0 || colon >= pair.size() - 1 || pair.empty())
                throw CLI::ValidationError("--expect", inQuotes(pair) + " is not of the form A:B, such as player:coin");
            expected.emplace_back(CLI::detail::trim_copy(pair.substr(0, colon)),
                                  CLI::detail::trim_copy(pair.substr(colon + 1)));
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--expect", takeExpected,
            "Two types, ids or names that must collide; repeat it, or put commas between, for more")
        ->type_name("A:B")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void addFailOn(CLI::App& command, bool& failOnWarning)
{
    command
        .add_option_function<std::string>(
            "--fail-on", [&failOnWarning](const std::string& least) { failOnWarning = least == "warning"; },
            "The least finding that gives exit status 1 (default: error)")
        ->check(CLI::IsMember({"error", "warning"}));
}

CLI::App& addReach(CLI::App& program, ReachCommand& reach)
{
    CLI::App& command =
        addCommand(program, "reach", "Find where the player can get to, get stuck, or fall out", reach.input);
    command.add_flag("--json", reach.json, "Print the results as JSON");
    addFailOn(command, reach.failOnWarning);
    CLI::Option* route =
        command.add_option("--route", reach.route, "Write a saved run that takes the player to this object")
            ->type_name("ID");
    route->needs(
        command.add_option("-o,--output", reach.output, "The saved run to write")->type_name("RUN")->needs(route));
    return command;
}

CLI::App& addGrade(CLI::App& program, GradeCommand& grade)
{
    CLI::App& command = *program.add_subcommand("grade", "Grade a student's broad phase");
    command.footer("The program comes last, after --, as in: broadscope grade -- python3 broad_phase.py");
    command.add_option("ASSIGNMENT", grade.assignment, "The assignment (default: the bundled one)");
    command.add_flag("--json", grade.json, "Print the results as JSON")
        ->excludes(command.add_option("--class", grade.classFolder, "Grade each program in this folder, and print CSV")
                       ->type_name("FOLDER"));
    return command;
}

CLI::App& addReport(CLI::App& program, ReportCommand& report)
{
    CLI::App& command =
        addCommand(program, "report", "Write one HTML page with pictures of all that was found", report.input);
    addFrames(command, "--frames", report.frames, "The last frame to audit (default: 600, or all of a trace)");
    command.add_option("-o,--output", report.output, "The page to write")->required()->type_name("OUT.html");
    return command;
}

CLI::App& addCheck(CLI::App& program, CheckCommand& check)
{
    CLI::App& command =
        addCommand(program, "check", "Audit every frame, and list the level's own problems", check.input);
    addFrames(command, "--frames", check.frames, "The last frame (default: 600, or all of a trace)");
    command.add_flag("--json", check.json, "Print the findings as JSON");
    addFailOn(command, check.failOnWarning);
    addExpect(command, check.expected);
    return command;
}

CLI::App& addWhy(CLI::App& program, WhyCommand& why)
{
    CLI::App& command = addCommand(program, "why", "Explain why two objects did, or did not, collide", why.input);
    command.add_option("A", why.first, "An object's id or name, or a type")->required();
    command.add_option("B", why.second, "Another")->required();
    addFrames(command, "--frame", why.frame, "The frame (default: that of their closest approach)");
    command.add_flag("--json", why.json, "Print the explanation as JSON");
    return command;
}

/// Adds an option that takes coordinates between commas, one for each name in `form`. Those from `firstSize` on are
/// sizes, and may not be negative.
void addCoordinates(CLI::App& group, const std::string& flag, const std::string& form, std::size_t firstSize,
                    const std::function<void(const std::vector<float>&)>& take, const std::string& help)
{
    const auto read = [=](const std::string& text) {
        const std::vector<std::string> names = CLI::detail::split(form, ',');
        const std::vector<std::string> words = CLI::detail::split(text, ',');
        if (words.size() != names.size())
            throw CLI::ValidationError(flag, inQuotes(text) + " is not of the form " + form);
        std::vector<float> numbers;
        for (const std::string& word : words) {
            const float least = numbers.size() >= firstSize ? 0 : -limits::coordinate;
            numbers.push_back(
                numberIn(CLI::detail::trim_copy(word), least, limits::coordinate, flag + ' ' + names[numbers.size()]));
        }
        take(numbers);
    };
    group.add_option_function<std::string>(flag, read, help)->type_name(form);
}

CLI::App& addQuery(CLI::App& program, QueryCommand& query)
{
    CLI::App& command = addCommand(program, "query",
                                   "List the objects that a ray, point, box or circle hits on one frame", query.input);
    addFrames(command, "--frame", query.frame, "The frame (default: 0)");
    command.add_option("--type", query.types, "Only objects of this type; repeat it for more")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_flag("--json", query.json, "Print the hits as JSON");
    CLI::App& probes = *command.add_option_group("What to ask")->require_option(1);
    addCoordinates(
        probes, "--ray", "X0,Y0,X1,Y1", 4,
        [&query](const auto& n) {
            query.probe = QueryCommand::Ray{{n[0], n[1]}, {n[2], n[3]}};
        },
        "What a ray from one point to another hits, nearest first");
    addCoordinates(
        probes, "--point", "X,Y", 2,
        [&query](const auto& n) {
            query.probe = Box{n[0], n[1], 0, 0};
        },
        "What a point is inside");
    addCoordinates(
        probes, "--box", "X,Y,W,H", 2,
        [&query](const auto& n) {
            query.probe = Box{n[0], n[1], n[2], n[3]};
        },
        "What a box overlaps");
    addCoordinates(
        probes, "--circle", "X,Y,R", 2,
        [&query](const auto& n) {
            query.probe = QueryCommand::Circle{{n[0], n[1]}, n[2]};
        },
        "What a circle overlaps");
    return command;
}

CLI::App& addShrink(CLI::App& program, ShrinkCommand& shrink)
{
    CLI::App& command = addCommand(
        program, "shrink", "Cut a failing level or trace down to a minimal one that fails the same way", shrink.input);
    addFrames(command, "--frames", shrink.frames, "The last frame to look for the failure in (default: 600)");
    addChoice(command, "--kind", shrink.kind, "The finding to keep (default: every kind of error)");
    addExpect(command, shrink.expected);
    command.add_option("-o,--output", shrink.output, "The level or trace to write")->required()->type_name("OUT");
    return command;
}

CLI::App& addDiff(CLI::App& program, DiffCommand& diff)
{
    CLI::App& command = addCommand(program, "diff", "Find the first frame on which two runs differ", diff.input);
    command.add_option("OTHER", diff.other, "The level or trace to compare it with")->required();
    addFrames(command, "--frames", diff.frames, "The last frame (default: 600, or all of a trace)");
    addNumber(command, "--tolerance", diff.tolerance, 0.0F, limits::coordinate,
              "How far apart two places may be and still count as the same (default: 0)");
    command.add_flag("--json", diff.json, "Print the difference as JSON");
    return command;
}

CLI::App& addTune(CLI::App& program, TuneCommand& tune)
{
    CLI::App& command =
        addCommand(program, "tune",
                   "Compare strategies, node sizes and rungs, and recommend settings and pool capacities", tune.input);
    addFrames(command, "--frames", tune.frames, "The last frame (default: 600, or all of a trace)");
    CLI::Option* json = command.add_flag("--json", tune.json, "Print the results as JSON");
    command.add_flag("--csv", tune.csv, "Print the trials as CSV")->excludes(json);
    return command;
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

CLI::App& addExport(CLI::App& program, ExportCommand& convert)
{
    CLI::App& command =
        addCommand(program, "export", "Write a level as a Tiled map, or its matrix for another engine", convert.input);
    addChoice(command, "--to", convert.format, "The format")->required();
    command.add_option("-o,--output", convert.output, "The file to write")->required()->type_name("OUT");
    return command;
}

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
    try {
        return static_cast<int>(broadscope::app::execute(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(broadscope::app::refuse({.cause = "there is not enough memory"}));
    } catch (const std::exception& error) {
        return static_cast<int>(broadscope::app::refuse({.cause = error.what()}));
    }
}
