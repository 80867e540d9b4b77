#pragma once

#include "ui/playback/lesson_runner.h"

#include <QWidget>

namespace broadscope::ui {

/// Every lesson and challenge, with how much of each is done.
QWidget* makeCourseList(LessonRunner& lessonRunner);

}  // namespace broadscope::ui
