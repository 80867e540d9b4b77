#pragma once

#include "ui/state/lesson_runner.h"

#include <QWidget>

namespace broadscope::ui {

/// Creates the list of lessons and challenges, with the user's progress in each.
QWidget* makeCourseList(LessonRunner& lessonRunner);

}  // namespace broadscope::ui
