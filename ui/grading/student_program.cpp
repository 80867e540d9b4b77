#include "ui/grading/student_program.h"

#include "core/formats/files.h"
#include "ui/grading/program_process.h"
#include "ui/theme/file_content.h"
#include "ui/theme/wording.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <mutex>

namespace broadscope::ui {

namespace {

/// How to run a source file.
struct Recipe {
    QStringList build;  ///< It is empty if nothing has to be compiled.
    QStringList run;
};

Recipe recipeFor(const QFileInfo& source, const QTemporaryDir& folder)
{
    const QString path = source.absoluteFilePath();
    const QString ending = source.suffix().toLower();
    const QString program = folder.filePath("program");
    if (ending == "py") return {{}, {"python3", "-B", path}};
    if (ending == "js" || ending == "mjs") return {{}, {"node", path}};
    if (ending == "java") return {{}, {"java", path}};
    if (ending == "c") return {{"cc", "-O2", path, "-o", program, "-lm"}, {program}};
    if (ending == "cpp" || ending == "cc") return {{"c++", "-O2", "-std=c++17", path, "-o", program}, {program}};
    return {{}, {path}};
}

}  // namespace

Result<Assignment> loadAssignment(const QString& path)
{
    if (!path.isEmpty()) {
        const Result<std::string> bytes = readFile(stdPath(path));
        return bytes ? parseAssignment(*bytes, path.toStdString()) : bytes.error();
    }
    return parseAssignment(contentAt(":/lab/assignment.json").value().toStdString(), "the bundled assignment");
}

std::optional<Grade> gradeCommand(const Assignment& assignment, const QStringList& command, Traces traces,
                                  const Progress& progress)
{
    // Processor time is counted for all children together, so a cancelled run must end before the next begins.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);
    double done = 0;
    const auto start = [&] { return std::make_unique<ProgramProcess>(command, [&] { return progress(done); }); };
    std::optional<Grade> result =
        grade(assignment, start, traces, [&](double share) { return progress(done = share); });
    return progress(1) ? result : std::nullopt;
}

std::optional<Grade> gradeFile(const Assignment& assignment, const QString& path, Traces traces,
                               const Progress& progress)
{
    constexpr double longestBuild = 120;
    const QTemporaryDir folder;
    const Recipe recipe = recipeFor(QFileInfo(path), folder);
    if (!recipe.build.isEmpty()) {
        ProgramProcess compiler(recipe.build, [&] { return progress(0); });
        if (!compiler.succeedsWithin(longestBuild)) {
            Grade failed{.growthPassed = false};
            for (const GradedScene& scene : assignment.scenes)
                failed.scenes.push_back(
                    {.name = scene.name, .message = "It does not compile:\n" + compiler.errorText(), .broke = true});
            return failed;
        }
    }
    return gradeCommand(assignment, recipe.run, traces, progress);
}

}  // namespace broadscope::ui
