#include "app/commands.h"
#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/level/problems.h"

#include <iostream>

namespace broadscope::app {
namespace {

json::Text findingOf(const Problem& problem, const Level& level)
{
    std::vector<std::string> ids;
    ids.reserve(problem.subjects.size());
    for (const Key key : problem.subjects) ids.push_back(level.idOf(key));
    std::ranges::sort(ids);
    std::vector<json::Text> objects;
    objects.reserve(ids.size());
    for (const std::string& id : ids) objects.push_back(json::of(id));
    json::Record finding;
    finding.add("kind", nameOf(problem.kind)).add("severity", "warning").add("objects", json::list(objects));
    return finding.add("message", problem.message).line();
}

}  // namespace

Exit CheckCommand::execute() const
{
    const std::optional<Level> level = input.load();
    if (!level) return Exit::BadInput;
    const std::vector<Problem> problems = findProblems(*level);
    if (json) {
        std::vector<json::Text> findings;
        findings.reserve(problems.size());
        for (const Problem& problem : problems) findings.push_back(findingOf(problem, *level));
        std::cout << json::Record().add("findings", json::tallList(findings)).file();
    } else {
        for (const Problem& problem : problems)
            std::cout << "warning: " << nameOf(problem.kind) << ": " << problem.message << '\n';
        std::cout << input.file << ": " << counted(problems.size(), "warning") << '\n';
    }
    return finishOutput(failOnWarning && !problems.empty() ? Exit::ErrorsFound : Exit::Fine);
}

}  // namespace broadscope::app
