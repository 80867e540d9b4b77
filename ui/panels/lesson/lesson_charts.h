#pragma once

#include "ui/state/lesson_runner.h"

#include <QWidget>

/// These widgets show the measurements on a lesson step's page. Each updates itself until the attempt ends.

namespace broadscope::ui {

/// Creates the step's counters. They are hidden until the user has made a prediction, which they would give away.
QWidget* makeGauges(LessonRunner& lessonRunner);

/// Creates the chart that shows a timing race's progress, and then its results.
QWidget* makeRaceChart(LessonRunner& lessonRunner);

/// Returns a plot of a counter over the latest frames.
QWidget* makeCounterPlot(LessonRunner& lessonRunner, LessonCounter counter);

}  // namespace broadscope::ui
