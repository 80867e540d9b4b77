#include "ui/document/course.h"

#include "core/course/lesson_file.h"
#include "core/formats/csv.h"
#include "ui/theme/wording.h"

#include <QDir>
#include <QLocale>
#include <QSettings>
#include <QUrl>

namespace broadscope::ui {
namespace {

constexpr auto progressGroup = "course";

/// Returns the settings key for a lesson. The path is encoded, because QSettings reads slashes as groups.
QString progressKey(const CourseEntry& entry)
{
    return QString("%1/%2").arg(progressGroup, QUrl::toPercentEncoding(entry.path));
}

QString stepKey(const CourseEntry& entry, std::size_t step, const char* what)
{
    return progressKey(entry) + " " + what + QString::number(step);
}

Result<std::string> readResource(const std::filesystem::path& path)
{
    QFile file(qPath(path));
    if (!file.open(QIODevice::ReadOnly)) return Diagnostic{path.string(), {}, "is not built in"};
    return file.readAll().toStdString();
}

}  // namespace

Result<CourseEntry> CourseEntry::load(const QString& path)
{
    CourseEntry entry{QFileInfo(path).absoluteFilePath()};
    Result<Lesson> lesson =
        loadLesson(stdPath(path), entry.isBuiltIn() ? readResource : readFile, QLocale().name().toStdString());
    if (!lesson) return lesson.error();
    entry.lesson = std::make_shared<const Lesson>(std::move(*lesson));
    return entry;
}

std::set<std::size_t> CourseEntry::stepsDone() const
{
    std::set<std::size_t> done;
    for (const QString& step : QSettings().value(progressKey(*this)).toStringList()) {
        if (step.toUInt() < lesson->steps.size()) done.insert(step.toUInt());
    }
    return done;
}

std::size_t CourseEntry::firstStepToDo() const
{
    const std::set<std::size_t> done = stepsDone();
    std::size_t step = 0;
    while (done.contains(step)) ++step;
    return step % lesson->steps.size();
}

void CourseEntry::markDone(std::size_t step) const
{
    QSettings settings;
    QStringList done = settings.value(progressKey(*this)).toStringList() << QString::number(step);
    done.removeDuplicates();
    settings.setValue(progressKey(*this), done);
}

void CourseEntry::noteAnswer(std::size_t step, const QString& answer, bool isRight) const
{
    QSettings settings;
    if (settings.contains(stepKey(*this, step, "answer"))) return;
    settings.setValue(stepKey(*this, step, "answer"), answer);
    settings.setValue(stepKey(*this, step, "right"), isRight);
}

int CourseEntry::wrongGuessesIn(std::size_t step) const
{
    return QSettings().value(stepKey(*this, step, "guesses")).toInt();
}

void CourseEntry::noteWrongGuess(std::size_t step) const
{
    QSettings().setValue(stepKey(*this, step, "guesses"), wrongGuessesIn(step) + 1);
}

std::string CourseEntry::progressRows(const QString& student) const
{
    const QSettings settings;
    const std::set<std::size_t> done = stepsDone();
    std::string rows;
    for (std::size_t step = 0; step < lesson->steps.size(); ++step) {
        const QString answer = settings.value(stepKey(*this, step, "answer")).toString();
        const char* right = settings.value(stepKey(*this, step, "right")).toBool() ? "yes" : "no";
        rows += fmt::format("{},{},{},{},{},{},{}\r\n", csvField(student.toStdString()), csvField(lesson->title),
                            step + 1, done.contains(step) ? "yes" : "no", csvField(answer.toStdString()),
                            answer.isEmpty() ? "" : right, wrongGuessesIn(step));
    }
    return rows;
}

const std::vector<CourseEntry>& builtInCourse()
{
    static const std::vector<CourseEntry> course = [] {
        std::vector<CourseEntry> entries;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
            const Result<CourseEntry> entry = CourseEntry::load(file.filePath());
            if (!entry) throw std::logic_error(entry.error().text());
            entries.push_back(*entry);
        }
        return entries;
    }();
    return course;
}

void forgetCourseProgress()
{
    QSettings().remove(progressGroup);
}

}  // namespace broadscope::ui
