#include "app/commands.h"
#include "app/flags.h"
#include "app/progress_line.h"
#include "core/formats/csv.h"
#include "core/formats/json/json_text.h"
#include "ui/grading/student_program.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QDir>

#include <iostream>

namespace broadscope::app {
namespace {

void printGradeAsJson(const Grade& grade)
{
    std::vector<json::Text> scenes;
    for (const SceneGrade& scene : grade.scenes) {
        json::Record record;
        record.add("name", scene.name).add("passed", scene.passed).add("missed", scene.missed);
        scenes.push_back(record.add("candidates", scene.candidates).add("message", scene.message).line());
    }
    json::Record record;
    record.add("passed", grade.passed).add("growth", grade.growth ? json::of(*grade.growth) : json::Text{"null"});
    std::cout << record.add("growthMessage", grade.growthMessage).add("scenes", json::list(scenes)).line().text << '\n';
}

void printGrade(const Grade& grade)
{
    const auto verdict = [](bool passed) { return passed ? "pass: " : "FAIL: "; };
    for (const SceneGrade& scene : grade.scenes)
        std::cout << verdict(scene.passed) << scene.name << ": " << scene.message << '\n';
    if (!grade.growthMessage.empty())
        std::cout << verdict(grade.growthPassed) << "growth: " << grade.growthMessage << '\n';
    std::cout << (grade.passed ? "The program passes.\n" : "The program does not pass.\n");
}

std::string gradeRow(const QString& student, const Grade& grade)
{
    const auto yesOrNo = [](bool passed) { return passed ? ",yes" : ",no"; };
    std::string row =
        csvField(student.toStdString()) + yesOrNo(grade.passed) + ',' + (grade.growth ? toText(*grade.growth) : "");
    for (const SceneGrade& scene : grade.scenes) row += yesOrNo(scene.passed);
    const auto failed = std::ranges::find(grade.scenes, false, &SceneGrade::passed);
    const std::string why = failed != grade.scenes.end() ? failed->name + ": " + failed->message : grade.growthMessage;
    return row + ',' + csvField(grade.passed ? "" : replaced(why, "\n", " ")) + "\r\n";
}

/// Grades each entry of a folder, and prints a row for it.
Exit gradeClass(const Assignment& assignment, const QString& folder, const QStringList& command)
{
    const QFileInfoList entries = QDir(folder).entryInfoList(
        command.isEmpty() ? QDir::Files : QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    if (entries.isEmpty()) return refuse({folder.toStdString(), {}, "is not a folder with programs in it"});
    if (!command.isEmpty() && !command.join(' ').contains("{}"))
        return refuse({{}, "--class", "the command needs {} where each student's file or folder goes"});
    std::cout << "student,passed,growth";
    for (const GradedScene& scene : assignment.scenes) std::cout << ',' << csvField(scene.name);
    std::cout << ",first failure\r\n";
    bool allPass = true;
    for (const QFileInfo& entry : entries) {
        ProgressLine progress("grading " + printableText(entry.fileName().toStdString()));
        const QString path = entry.absoluteFilePath();
        const Grade grade =
            (command.isEmpty() ? ui::gradeFile(assignment, path, Traces::Dropped, std::ref(progress))
                               : ui::gradeCommand(assignment, QStringList(command).replaceInStrings("{}", path),
                                                  Traces::Dropped, std::ref(progress)))
                .value_or(Grade());
        progress.clear();
        std::cout << gradeRow(entry.fileName(), grade) << std::flush;
        allPass = allPass && grade.passed;
    }
    return finishOutput(allPass ? Exit::Fine : Exit::ErrorsFound);
}

}  // namespace

Exit GradeCommand::execute(char* program) const
{
    if (command.empty() && classFolder.empty())
        return refuse({.cause = "give the program after --, as in: broadscope grade -- python3 broad_phase.py"});
    int argumentCount = 1;
    const QCoreApplication application(argumentCount, &program);
    const Result<Assignment> loaded = ui::loadAssignment(ui::qs(assignment));
    if (!loaded) return refuse(loaded.error());
    QStringList words;
    for (const std::string& word : command) words << ui::qs(word);
    if (!classFolder.empty()) return gradeClass(*loaded, ui::qs(classFolder), words);

    ProgressLine progress("grading");
    const Grade grade = ui::gradeCommand(*loaded, words, Traces::Dropped, std::ref(progress)).value_or(Grade());
    progress.clear();
    json ? printGradeAsJson(grade) : printGrade(grade);
    return finishOutput(grade.passed ? Exit::Fine : Exit::ErrorsFound);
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

}  // namespace broadscope::app
