#pragma once

#include "ui/state/lesson_runner.h"

#include <QWidget>

namespace broadscope::ui {

/// Every lesson and challenge, with how much of each is done.
QWidget* makeCourseList(LessonRunner& lessonRunner);

}  // namespace broadscope::ui
