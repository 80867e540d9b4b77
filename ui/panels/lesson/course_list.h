#pragma once

#include "ui/playback/tutor.h"

#include <QWidget>

namespace broadscope::ui {

/// Every lesson and challenge, with how much of each is done.
QWidget* makeCourseList(Tutor& tutor);

}  // namespace broadscope::ui
