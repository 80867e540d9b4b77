#include "app/commands.h"
#include "app/flags.h"
#include "app/progress_line.h"
#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/native/level_writer.h"
#include "core/history/recorded_run.h"
#include "core/reach/route_run.h"
#include "ui/document/saving.h"

#include <iostream>

namespace broadscope::app {
namespace {

std::vector<std::string> sortedIds(const Level& level, const std::vector<Key>& keys)
{
    std::vector<std::string> ids;
    ids.reserve(keys.size());
    for (const Key key : keys) ids.push_back(level.idOf(key));
    std::ranges::sort(ids);
    return ids;
}

std::vector<Key> reachedKeys(const Reach& reach)
{
    std::vector<Key> keys;
    keys.reserve(reach.reached.size());
    for (const Reach::Reached& reached : reach.reached) keys.push_back(reached.target);
    return keys;
}

json::Text listOfTexts(const std::vector<std::string>& texts)
{
    std::vector<json::Text> items;
    items.reserve(texts.size());
    for (const std::string& text : texts) items.push_back(json::of(text));
    return json::list(items);
}

json::Text listOfFindings(const Level& level, const std::vector<ReachFinding>& findings, std::string_view severity)
{
    std::vector<json::Text> items;
    for (const ReachFinding& finding : findings) {
        json::Record record;
        record.add("kind", nameOf(finding.kind))
            .add("severity", severity)
            .add("objects", listOfTexts(sortedIds(level, finding.objects)));
        items.push_back(record.add("where", finding.where).add("message", finding.message).line());
    }
    return json::list(items);
}

void printReachAsJson(const Level& level, const Reach& reach)
{
    json::Record record;
    record.add("reachable", listOfTexts(sortedIds(level, reachedKeys(reach))))
        .add("undecided", listOfTexts(sortedIds(level, reach.undecided)));
    record.add("findings", listOfFindings(level, reach.findings, "warning"))
        .add("hints", listOfFindings(level, reach.hints, "note"));
    std::cout << record.add("notes", listOfTexts(reach.notes)).line().text << '\n';
}

void printReach(const Level& level, const Reach& reach)
{
    for (const ReachFinding& finding : reach.findings)
        std::cout << "warning: " << nameOf(finding.kind) << ": " << finding.message << '\n';
    for (const ReachFinding& hint : reach.hints)
        std::cout << "hint: " << nameOf(hint.kind) << ": " << hint.message << '\n';
    if (!reach.undecided.empty()) std::cout << "undecided: " << listInQuotes(sortedIds(level, reach.undecided)) << '\n';
    std::cout << summaryOf(reach) << '\n';
    for (const std::string& note : reach.notes) std::cout << note << '\n';
}

std::optional<Diagnostic> checkRouteTarget(const Level& level, const ReachCommand& command)
{
    if (level.find(command.route) != nullptr) return std::nullopt;
    std::vector<std::string_view> ids;
    ids.reserve(level.objects.size());
    for (const LevelObject& object : level.objects) ids.emplace_back(object.id);
    return Diagnostic{command.input.file, "--route",
                      "there is no object " + inQuotes(command.route) + suggestion(command.route, ids)};
}

Exit writeRoute(const Level& level, const Reach& reach, const ReachCommand& command)
{
    const Key target = level.find(command.route)->key;
    const auto reached = std::ranges::find(reach.reached, target, &Reach::Reached::target);
    const std::optional<RouteRun> run =
        reached != reach.reached.end() ? std::optional(runOfRoute(level, reach, reached->route, target)) : std::nullopt;
    if (!run || !runGetsTo(run->level, target)) {
        std::cerr << "no route to " << inQuotes(command.route) << " was found, so " << command.output
                  << " was not written\n";
        return Exit::ErrorsFound;
    }
    if (const auto error = ui::saveFile({command.output, FileKind::SavedRun, {command.input.file}},
                                        writeLevelFor(run->level, command.output)))
        return refuse(*error);
    if (run->isStilled)
        std::cerr
            << "note: something that moves would get in the way, so such things are stopped or left out in this run\n";
    std::cerr << command.output << ": the player gets to " << inQuotes(command.route) << " by frame "
              << run->level.recording.back().after << '\n';
    return Exit::Fine;
}

}  // namespace

Exit ReachCommand::execute() const
{
    std::optional<Level> loaded = input.load();
    if (!loaded) return Exit::BadInput;
    const Level level = withRecordedEdits(std::move(*loaded));
    if (!route.empty()) {
        if (const auto error = checkRouteTarget(level, *this)) return refuse(*error);
        if (const auto error = checkOverwrite({output, FileKind::SavedRun, {input.file}})) return refuse(*error);
    }
    ProgressLine progress("searching");
    const Result<Reach> reach =
        findReach(level, std::ref(progress), route.empty() ? std::nullopt : std::optional(level.find(route)->key));
    progress.clear();
    if (!reach) return refuse({input.file, {}, reach.error().cause});
    json ? printReachAsJson(level, *reach) : printReach(level, *reach);
    const Exit routed = route.empty() ? Exit::Fine : writeRoute(level, *reach, *this);
    return finishOutput(routed == Exit::Fine && failOnWarning && !reach->findings.empty() ? Exit::ErrorsFound : routed);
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

}  // namespace broadscope::app
