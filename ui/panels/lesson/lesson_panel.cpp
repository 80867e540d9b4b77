#include "ui/panels/lesson/lesson_panel.h"

#include "ui/panels/create_panel.h"
#include "ui/panels/lesson/course_list.h"
#include "ui/panels/lesson/step_page.h"
#include "ui/theme/wording.h"

#include <QStyle>

namespace broadscope::ui {

LessonPanel::LessonPanel(Playback& playback, Highlight& highlight, DebugRequests& requests, LessonRunner& lessonRunner)
    : m_playback(playback), m_highlight(highlight), m_requests(requests), m_lessonRunner(lessonRunner),
      m_column(new QVBoxLayout(this)), m_head(new QWidget), m_foot(new QWidget), m_title(paragraph({}, Tone::Heading)),
      m_place(plainLabel({}, Tone::Muted))
{
    setAccessibleName(tr("Lesson"));
    m_title->setProperty("title", true);
    auto* head = new QVBoxLayout(m_head);
    head->setContentsMargins(8, 0, 8, 4);
    head->setSpacing(0);
    head->addWidget(m_title);
    head->addWidget(m_place);

    auto* foot = new QHBoxLayout(m_foot);
    foot->setContentsMargins(8, 4, 8, 6);
    foot->setSpacing(4);
    addButton(*foot, tr("Lessons"), &LessonRunner::leave)->setToolTip(tr("The list of all lessons"));
    m_back = addButton(*foot, tr("Back"), &LessonRunner::previousStep);
    m_back->setAccessibleName(tr("Previous step"));
    addButton(*foot, tr("Again"), &LessonRunner::repeatStep)->setToolTip(tr("Restart this step"));
    m_next = addButton(*foot, {}, &LessonRunner::nextStep);
    m_next->setAccessibleName(tr("Next step"));
    m_next->setObjectName("nextStep");

    m_column->setContentsMargins(0, 0, 0, 0);
    m_column->setSpacing(0);
    m_column->addWidget(m_head);
    m_column->addWidget(m_foot);
    connect(&lessonRunner, &LessonRunner::stepChanged, this, &LessonPanel::rebuildPage);
    connect(&lessonRunner, &LessonRunner::progressForgotten, this, &LessonPanel::rebuildPage);
    connect(&lessonRunner, &LessonRunner::stageChanged, this, &LessonPanel::updateNavigation);
}

QPushButton* LessonPanel::addButton(QBoxLayout& row, const QString& text, void (LessonRunner::*act)())
{
    auto* button = new QPushButton(text);
    button->setProperty("wrapping", true);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QPushButton::clicked, &m_lessonRunner, act);
    row.addWidget(button);
    return button;
}

/// Builds the first page when the panel is first shown, so that the lesson files are not read at start-up.
void LessonPanel::showEvent(QShowEvent* /*event*/)
{
    if (m_page == nullptr) rebuildPage();
}

void LessonPanel::rebuildPage()
{
    if (m_page != nullptr) {
        m_page->hide();
        m_page->deleteLater();
    }
    const bool inLesson = m_lessonRunner.attempt() != nullptr;
    m_page =
        inLesson ? new StepPage(m_playback, m_highlight, m_requests, m_lessonRunner) : makeCourseList(m_lessonRunner);
    m_column->insertWidget(1, m_page, 1);
    m_page->show();
    m_head->setVisible(inLesson);
    m_foot->setVisible(inLesson);
}

void LessonPanel::updateNavigation()
{
    if (m_lessonRunner.attempt() == nullptr) return;
    const Lesson& lesson = *m_lessonRunner.entry().lesson;
    const bool done = m_lessonRunner.attempt()->stage() == Attempt::Stage::Done;
    const bool doneBefore = !done && m_lessonRunner.entry().stepsDone().contains(m_lessonRunner.stepIndex());
    m_title->setText(qs(lesson.title));
    m_place->setText((doneBefore ? tr("Step %1 of %2, done before") : tr("Step %1 of %2"))
                         .arg(m_lessonRunner.stepIndex() + 1)
                         .arg(lesson.steps.size()));
    m_back->setEnabled(m_lessonRunner.stepIndex() > 0);
    m_next->setText(done || doneBefore || m_lessonRunner.attempt()->step().isOnlyReading() ? tr("Next") : tr("Skip"));
    m_next->setProperty("inviting", done);
    m_next->style()->polish(m_next);
}

template QWidget* createPanel<LessonPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
