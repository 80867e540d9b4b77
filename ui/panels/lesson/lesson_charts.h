#pragma once

#include "ui/state/lesson_runner.h"

#include <QWidget>

/// The parts of a step's page that show figures. Each keeps itself up to date while its attempt lasts.

namespace broadscope::ui {

/// The step's counters. They are blank until the prediction is made, which they would give away.
QWidget* makeGauges(LessonRunner& lessonRunner);

/// The race's progress, and then its times.
QWidget* makeRaceChart(LessonRunner& lessonRunner);

}  // namespace broadscope::ui
