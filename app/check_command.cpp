#include "app/input_frames.h"
#include "core/base/text.h"
#include "core/course/lesson_file.h"
#include "core/formats/json/json_text.h"
#include "core/level/problems.h"

#include <fmt/format.h>

#include <iostream>

namespace broadscope::app {
namespace {

json::Text idList(std::vector<std::string> ids)
{
    std::ranges::sort(ids);
    std::vector<json::Text> items;
    items.reserve(ids.size());
    for (const std::string& id : ids) items.push_back(json::of(id));
    return json::list(items);
}

std::string_view severityOf(const Finding& finding)
{
    return nameOf(findingInfo(finding.kind).severity);
}

struct Report {
    std::vector<Finding> findings;
    std::size_t unlisted = 0;
    std::string extent;
    Level level;
    std::vector<Problem> problems;
    std::map<LikelyCause::Kind, LikelyCause> causes;
};

std::optional<Report> reportOn(const CheckCommand& command)
{
    std::optional<InputFrames> frames = InputFrames::open(command.input);
    if (!frames) return std::nullopt;
    Report report;
    if (const LoadedLevel* loaded = frames->level()) {
        report.level = loaded->level;
        report.problems = findProblems(report.level);
    }
    const std::optional<RunCheck> check = frames->read({0, frames->lastFrame(command.frames)});
    if (!check) return std::nullopt;
    report.findings = withLikelyCauses(*check);
    report.unlisted = check->log.unlisted();
    report.extent = fmt::format("frames {} to {}", check->frames.value().first, check->frames.value().last);
    if (check->dropped > 0)
        report.extent += ", of which the game dropped " + grouped(static_cast<std::size_t>(check->dropped));
    for (const Finding& finding : report.findings) {
        if (const auto cause = finding.traits ? check->patterns.causeOf(*finding.traits) : std::nullopt)
            report.causes.emplace(cause->kind, *cause);
    }
    return report;
}

void printJson(const Report& report)
{
    std::vector<json::Text> lines;
    for (const Finding& finding : report.findings) {
        json::Record record;
        record.add("kind", nameOf(finding.kind))
            .add("severity", severityOf(finding))
            .add("frame", finding.frame)
            .add("lastFrame", finding.lastFrame);
        lines.push_back(record.add("objects", idList(finding.ids))
                            .add("message", finding.message)
                            .addUnless(false, "graze", finding.graze)
                            .line());
    }
    for (const Problem& problem : report.problems) {
        std::vector<std::string> ids;
        ids.reserve(problem.subjects.size());
        for (const Key key : problem.subjects) ids.push_back(report.level.idOf(key));
        json::Record record;
        record.add("kind", nameOf(problem.kind)).add("severity", "warning").add("objects", idList(ids));
        lines.push_back(record.add("message", problem.message).line());
    }
    std::vector<json::Text> causes;
    for (const auto& [kind, cause] : report.causes)
        causes.push_back(json::Record()
                             .add("cause", nameOf(kind))
                             .add("evidence", cause.evidence)
                             .add("remedy", cause.remedy)
                             .line());
    json::Record all;
    all.add("findings", json::tallList(lines)).addUnless(std::size_t{0}, "unlisted", report.unlisted);
    std::cout << (causes.empty() ? all : all.add("likelyCauses", json::tallList(causes))).file();
}

/// Prints a few findings of each kind. The JSON has them all.
void printText(const std::vector<Finding>& findings, const std::vector<Problem>& problems)
{
    constexpr std::size_t mostOfAKind = 10;
    std::map<FindingKind, std::size_t> counts;
    for (const Finding& finding : findings) {
        if (finding.graze || ++counts[finding.kind] > mostOfAKind) continue;
        std::cout << severityOf(finding) << ": " << nameOf(finding.kind) << ": " << framesOf(finding) << ": "
                  << finding.message << '\n';
    }
    for (const auto& [kind, count] : counts) {
        if (count > mostOfAKind)
            std::cout << "and " << grouped(count - mostOfAKind) << " more of " << nameOf(kind)
                      << "; --json lists them\n";
    }
    for (const Problem& problem : problems)
        std::cout << "warning: " << nameOf(problem.kind) << ": " << problem.message << '\n';
}

/// Checks a lesson file. A lesson has no findings: it is either valid, or bad input.
Exit checkLesson(const CheckCommand& command)
{
    const Result<Lesson> lesson = loadLesson(command.input.file);
    if (!lesson) return refuse(lesson.error());
    if (command.json) {
        printJson({});
    } else {
        std::cout << command.input.file << ": a lesson of " << counted(lesson->steps.size(), "step")
                  << ", with no errors\n";
    }
    return finishOutput();
}

}  // namespace

Exit CheckCommand::execute() const
{
    if (isLesson(input.file)) return checkLesson(*this);
    std::optional<Report> report = reportOn(*this);
    if (!report) return Exit::BadInput;
    std::vector<Finding>& findings = report->findings;
    const std::vector<Problem>& problems = report->problems;
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.graze, !isError(finding.kind), finding.frame, finding.kind);
    });
    const auto errors = static_cast<std::size_t>(std::ranges::count_if(findings, isError, &Finding::kind));
    const auto grazes = static_cast<std::size_t>(std::ranges::count(findings, true, &Finding::graze));
    const std::size_t warnings = findings.size() - errors - grazes + problems.size();
    if (json) {
        printJson(*report);
    } else {
        printText(findings, problems);
        for (const auto& entry : report->causes) std::cout << entry.second.text() << '\n';
        std::cout << input.file << ": " << report->extent << ": " << counted(errors, "error") << ", "
                  << counted(warnings, "warning");
        if (grazes > 0) std::cout << ", " << counted(grazes, "graze");
        if (report->unlisted > 0)
            std::cout << ", and " << grouped(report->unlisted) << " more findings that were only counted";
        std::cout << '\n';
    }
    return finishOutput(errors > 0 || (failOnWarning && warnings > 0) ? Exit::ErrorsFound : Exit::Fine);
}

}  // namespace broadscope::app
