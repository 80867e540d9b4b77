#include "ui/grading/student_program.h"

#include "core/formats/files.h"
#include "ui/grading/program_process.h"
#include "ui/theme/file_content.h"
#include "ui/theme/wording.h"

#include <QFileInfo>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <mutex>

namespace broadscope::ui {

namespace {

/// How to run a source file.
struct Recipe {
    QStringList build;  ///< It is empty if nothing has to be compiled.
    QStringList run;
};

/// Returns the first of a tool's names that is on the PATH, or else its last, so that the error names that one.
QString toolAmong(const QStringList& names)
{
    const auto found = std::ranges::find_if(
        names, [](const QString& name) { return !QStandardPaths::findExecutable(name).isEmpty(); });
    return found == names.end() ? names.back() : *found;
}

Recipe recipeFor(const QFileInfo& source, const QTemporaryDir& folder)
{
    const QString path = source.absoluteFilePath();
    const QString ending = source.suffix().toLower();
    const bool isWindows = QSysInfo::productType() == "windows";
    const QString program = folder.filePath(isWindows ? "program.exe" : "program");
    // Windows has a python3 that only opens its store.
    if (ending == "py") return {{}, {isWindows ? toolAmong({"py", "python"}) : "python3", "-B", path}};
    if (ending == "js" || ending == "mjs") return {{}, {"node", path}};
    if (ending == "java") return {{}, {"java", path}};
    if (ending == "c") return {{toolAmong({"cc", "clang", "gcc"}), "-O2", path, "-o", program, "-lm"}, {program}};
    if (ending == "cpp" || ending == "cc")
        return {{toolAmong({"c++", "clang++", "g++"}), "-O2", "-std=c++17", path, "-o", program}, {program}};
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
