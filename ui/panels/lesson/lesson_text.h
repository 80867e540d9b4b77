#pragma once

#include "core/course/lesson.h"

class QLabel;
class QWidget;

namespace broadscope::ui {

/// Shows one of a step's texts, as Markdown if the lesson has that, or hides the label if it is empty. HTML stays text.
void showLessonText(QLabel& label, const QString& text, const LessonStep& step);

/// Returns a widget that shows the step's picture at the panel's width.
QWidget* makeLessonImage(const LessonStep& step);

}  // namespace broadscope::ui
