#pragma once

#include "core/course/lesson.h"

#include <QString>

#include <set>

namespace broadscope::ui {

/// Holds a lesson, and gives access to the user's progress in it.
struct CourseEntry {
    QString path;  ///< An absolute path, or the path of a Qt resource.
    std::shared_ptr<const Lesson> lesson;

    static Result<CourseEntry> load(const QString& path);

    [[nodiscard]] bool isBuiltIn() const { return path.startsWith(':'); }
    [[nodiscard]] std::set<std::size_t> stepsDone() const;
    [[nodiscard]] bool isDone() const { return stepsDone().size() == lesson->steps.size(); }
    /// Returns the first step that is not done, or 0 if all are done.
    [[nodiscard]] std::size_t firstStepToDo() const;
    void markDone(std::size_t step) const;
    /// Remembers a step's prediction, unless an earlier one is remembered.
    void noteAnswer(std::size_t step, const QString& answer, bool isRight) const;
    [[nodiscard]] int wrongGuessesIn(std::size_t step) const;
    void noteWrongGuess(std::size_t step) const;
    /// Returns one line of CSV for each step, with what the student did there.
    [[nodiscard]] std::string progressRows(const QString& student) const;
};

/// Returns the built-in lessons in order, followed by the challenges.
const std::vector<CourseEntry>& builtInCourse();

void forgetCourseProgress();

}  // namespace broadscope::ui
