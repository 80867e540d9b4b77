#include "app/commands.h"
#include "core/base/text.h"
#include "core/experiments/check_run.h"
#include "core/formats/json/json_text.h"
#include "core/level/problems.h"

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
    return isError(finding.kind) ? "error" : "warning";
}

void printJson(const std::vector<Finding>& findings, const std::vector<Problem>& problems, const Level& level,
               std::size_t unlisted)
{
    std::vector<json::Text> lines;
    for (const Finding& finding : findings) {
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
    for (const Problem& problem : problems) {
        std::vector<std::string> ids;
        ids.reserve(problem.subjects.size());
        for (const Key key : problem.subjects) ids.push_back(level.idOf(key));
        json::Record record;
        record.add("kind", nameOf(problem.kind)).add("severity", "warning").add("objects", idList(ids));
        lines.push_back(record.add("message", problem.message).line());
    }
    std::cout
        << json::Record().add("findings", json::tallList(lines)).addUnless(std::size_t{0}, "unlisted", unlisted).file();
}

/// A few of each kind. The JSON has them all.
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

}  // namespace

Exit CheckCommand::execute() const
{
    const std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    const FrameNumber last = framesFor(*level, frames);
    const std::vector<Problem> problems = findProblems(*level);
    const FindingLog log = checkRun(*level, last);
    std::vector<Finding> findings = log.findings();
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::tuple(finding.graze, !isError(finding.kind), finding.frame, finding.kind);
    });
    const auto errors = static_cast<std::size_t>(std::ranges::count_if(findings, isError, &Finding::kind));
    const auto grazes = static_cast<std::size_t>(std::ranges::count(findings, true, &Finding::graze));
    const std::size_t warnings = findings.size() - errors - grazes + problems.size();
    if (json) {
        printJson(findings, problems, *level, log.unlisted());
    } else {
        printText(findings, problems);
        std::cout << input.file << ": frames 0 to " << last << ": " << counted(errors, "error") << ", "
                  << counted(warnings, "warning");
        if (grazes > 0) std::cout << ", " << counted(grazes, "mere graze");
        if (log.unlisted() > 0)
            std::cout << ", and " << grouped(log.unlisted()) << " more findings that were only counted";
        std::cout << '\n';
    }
    return finishOutput(errors > 0 || (failOnWarning && warnings > 0) ? Exit::ErrorsFound : Exit::Fine);
}

}  // namespace broadscope::app
