#pragma once

#include "ui/playback/tutor.h"

#include <QWidget>

/// The parts of a step's page that show figures. Each keeps itself up to date while its attempt lasts.

namespace broadscope::ui {

/// The step's counters. They are blank until the prediction is made, which they would give away.
QWidget* makeGauges(Tutor& tutor);

/// The race's progress, and then its times.
QWidget* makeRaceChart(Tutor& tutor);

}  // namespace broadscope::ui
