#include "ui/panels/lesson/course_list.h"

#include "ui/panels/lesson/wrapping_button.h"

#include <QScrollArea>

namespace broadscope::ui {
namespace {

QWidget* buttonFor(const CourseEntry& entry, LessonRunner& lessonRunner)
{
    const QString progress =
        entry.isDone() ? QObject::tr("✓ done")
                       : QObject::tr("%1 of %2").arg(entry.stepsDone().size()).arg(entry.lesson->steps.size());
    auto* button = new WrappingButton(qs(entry.lesson->title), progress);
    QObject::connect(button, &QPushButton::clicked, &lessonRunner,
                     [&lessonRunner, entry] { lessonRunner.begin(entry, entry.firstStepToDo()); });
    return button;
}

}  // namespace

QWidget* makeCourseList(LessonRunner& lessonRunner)
{
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setContentsMargins(8, 0, 8, 8);
    column->setSpacing(3);
    column->addWidget(paragraph(
        QObject::tr("In each step you predict what will happen, try it, and check the result against the counters.")));

    const auto addHeading = [column](const QString& text) {
        column->addSpacing(6);
        column->addWidget(plainLabel(text, Tone::Heading));
    };
    if (!lessonRunner.ownLessons().empty()) addHeading(QObject::tr("Your lessons"));
    for (const CourseEntry& entry : lessonRunner.ownLessons()) column->addWidget(buttonFor(entry, lessonRunner));
    for (const bool challenges : {false, true}) {
        addHeading(challenges ? QObject::tr("Challenges") : QObject::tr("The course"));
        for (const CourseEntry& entry : builtInCourse()) {
            if (entry.lesson->isChallenge == challenges) column->addWidget(buttonFor(entry, lessonRunner));
        }
    }
    column->addStretch();

    auto* area = new QScrollArea;
    area->setWidget(list);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

}  // namespace broadscope::ui
