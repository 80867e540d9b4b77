#include "app/expectation_watch.h"
#include "app/flags.h"
#include "app/input_frames.h"
#include "core/analysis/mistakes.h"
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

struct Report {
    std::vector<Finding> findings;
    std::vector<Mistake> mistakes;
    bool tolerant = false;  ///< It is of a version 2 trace.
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
    frames->expect(command.expected);
    ExpectationWatch expected(command.expected);
    const std::optional<RunCheck> check =
        frames->read({0, frames->lastFrame(command.frames)}, [&](const FramePtr& frame) {
            expected.add(*frame);
            return true;
        });
    if (!check) return std::nullopt;
    expected.warn(command.input.file);
    report.findings = withLikelyCauses(*check);
    std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
        return std::tuple(finding.isHarmless(), finding.severity(), finding.frame, finding.kind);
    });
    report.mistakes = mistakesAmong(report.findings);
    report.tolerant = check->tolerant;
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

json::Record recordOf(const Finding& finding, std::string message)
{
    json::Record record;
    record.add("kind", nameOf(finding.kind)).add("severity", nameOf(finding.severity()));
    record.add("frame", finding.frame).add("lastFrame", finding.lastFrame).add("objects", idList(finding.ids));
    if (!finding.types.empty()) record.add("types", idList(finding.types));
    if (finding.cause && finding.cause->certainty == Cause::Certainty::Proven) message += ' ' + finding.cause->evidence;
    record.add("message", message).addUnless(false, "graze", finding.graze);
    if (finding.cause)
        record.add("cause", finding.cause->name)
            .add("certainty", nameOf(finding.cause->certainty))
            .add("remedy", finding.cause->remedy);
    return record;
}

/// Levels and version 1 traces keep their entry for each pair, which programs rely on.
void printJson(const Report& report)
{
    std::vector<json::Text> lines;
    if (report.tolerant) {
        for (const Mistake& mistake : report.mistakes)
            lines.push_back(recordOf(mistake.summary, mistake.message()).add("times", mistake.members.size()).line());
    } else {
        for (const Finding& finding : report.findings) lines.push_back(recordOf(finding, finding.message).line());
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

void printText(const std::vector<Mistake>& mistakes, const std::vector<Problem>& problems)
{
    for (const Mistake& mistake : mistakes) {
        const Finding& finding = mistake.summary;
        if (finding.graze) continue;
        std::cout << nameOf(finding.severity()) << ": " << nameOf(finding.kind) << ": " << framesOf(finding) << ": "
                  << mistake.message() << '\n';
        if (!finding.cause || finding.cause->certainty != Cause::Certainty::Proven) continue;
        std::cout << "  Cause: " << finding.cause->name << ". " << finding.cause->evidence << '\n';
        // Most notes are about what the game means to do, which needs no remedy.
        if (!finding.isHarmless()) std::cout << "  Remedy: " << finding.cause->remedy << '\n';
    }
    for (const Problem& problem : problems)
        std::cout << "warning: " << nameOf(problem.kind) << ": " << problem.message << '\n';
}

/// Checks a lesson file. A lesson has no findings: it is either valid, or bad input.
Exit checkLesson(const CheckCommand& command)
{
    const Result<Lesson> lesson = loadLesson(command.input.file);
    if (!lesson) return refuse(lesson.error());
    for (std::size_t index = 0; index < lesson->steps.size(); ++index) {
        const LessonStep& step = lesson->steps[index];
        if (step.goal.budget &&
            !canBeMet(*step.goal.budget, step.startingLevel(), step.goal.set.value_or(SettingOverrides())))
            return refuse({command.input.file, fmt::format("steps[{}].until.budget", index),
                           "no strategy or node size meets this budget, even with every filter on"});
    }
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
    const std::vector<Problem>& problems = report->problems;
    const auto countOf = [&](Severity severity) {
        return static_cast<std::size_t>(std::ranges::count_if(report->mistakes, [severity](const Mistake& mistake) {
            return mistake.summary.severity() == severity && !mistake.summary.graze;
        }));
    };
    const std::size_t errors = countOf(Severity::Error);
    const std::size_t warnings = countOf(Severity::Warning) + problems.size();
    const auto grazes = static_cast<std::size_t>(std::ranges::count(report->findings, true, &Finding::graze));
    if (json) {
        printJson(*report);
    } else {
        printText(report->mistakes, problems);
        for (const auto& entry : report->causes) std::cout << entry.second.text() << '\n';
        std::cout << input.file << ": " << report->extent << ": " << counted(errors, "error") << ", "
                  << counted(warnings, "warning");
        if (countOf(Severity::Note) > 0) std::cout << ", " << counted(countOf(Severity::Note), "note");
        if (grazes > 0) std::cout << ", " << counted(grazes, "graze");
        if (report->unlisted > 0)
            std::cout << ", and " << grouped(report->unlisted) << " more findings that were only counted";
        std::cout << '\n';
    }
    return finishOutput(errors > 0 || (failOnWarning && warnings > 0) ? Exit::ErrorsFound : Exit::Fine);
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

}  // namespace broadscope::app
