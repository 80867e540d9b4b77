#pragma once

#include "core/course/lesson.h"

#include <QString>

#include <set>

namespace broadscope::ui {

/// A lesson, and how far this user has got with it.
struct CourseEntry {
    QString path;  ///< Absolute, or that of a resource.
    std::shared_ptr<const Lesson> lesson;

    static Result<CourseEntry> load(const QString& path);

    [[nodiscard]] bool isBuiltIn() const { return path.startsWith(':'); }
    [[nodiscard]] std::set<std::size_t> stepsDone() const;
    [[nodiscard]] bool isDone() const { return stepsDone().size() == lesson->steps.size(); }
    /// The first one, if all are done.
    [[nodiscard]] std::size_t firstStepToDo() const;
    void markDone(std::size_t step) const;
};

/// The built-in lessons in their order, and then the challenges.
const std::vector<CourseEntry>& builtInCourse();

void forgetCourseProgress();

}  // namespace broadscope::ui
