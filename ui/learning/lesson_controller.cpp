#include "ui/learning/lesson_controller.h"

#include "ui/document/saving.h"
#include "ui/playback/playback.h"
#include "ui/state/spoilers.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QFileDialog>
#include <QLineEdit>

namespace broadscope::ui {

namespace {

/// A built-in lesson names its pictures by their paths in the folder "images". One that is there already is kept.
void copyImagesBeside(const QString& copy, const Lesson& lesson)
{
    const QDir folder = QFileInfo(copy).dir();
    if (std::ranges::all_of(lesson.steps, [](const LessonStep& step) { return step.image.empty(); }) ||
        !folder.mkpath("images"))
        return;
    for (const QFileInfo& image : QDir(":/lessons/images").entryInfoList(QDir::Files)) {
        const QString path = folder.filePath("images/" + image.fileName());
        if (QFile::copy(image.filePath(), path)) QFile::setPermissions(path, QFile::permissions(copy));
    }
}

}  // namespace

LessonController::LessonController(Playback& playback, Spoilers& spoilers, StatusMessages& messages,
                                   LessonRunner& lessonRunner, FileController& files, Workspaces& workspaces,
                                   Canvas& canvas)
    : m_playback(playback), m_spoilers(spoilers), m_messages(messages), m_files(files), m_workspaces(workspaces),
      m_canvas(canvas), m_lessonRunner(lessonRunner), m_spotlight(playback, canvas)
{
    files.setLessonOpener([this](const QString& path) { return openLesson(path); });
    connect(&m_lessonRunner, &LessonRunner::stepChanged, this, [this] {
        if (m_lessonRunner.attempt() == nullptr) return;
        m_workspaces.showLesson();
        m_canvas.setFocus();
    });
    connect(&m_lessonRunner, &LessonRunner::stageChanged, this, &LessonController::handleStageChange);
    connect(&workspaces, &Workspaces::entered, this, &LessonController::handleStageChange);
    connect(&workspaces, &Workspaces::courseNeedsLevel, this, &LessonController::showCourse);
}

void LessonController::addControls(QMenu& menu)
{
    addCommand(menu, tr("All &lessons"), {}, [this] { showCourse(); });
    const QList<QAction*> inLesson{
        addCommand(menu, tr("&Next step"), {QKeySequence("Alt+Right")}, [this] { m_lessonRunner.nextStep(); }),
        addCommand(menu, tr("&Previous step"), {QKeySequence("Alt+Left")}, [this] { m_lessonRunner.previousStep(); })};
    QAction* jump = addCommand(menu, tr("Go to this step's &control"), {Qt::Key_F4}, [this] { focusControl(); });
    addCommand(menu, tr("&Export my progress…"), {}, [this] { exportProgress(); });
    addCommand(menu, tr("&Forget my progress…"), {}, [this] { forgetProgress(); });
    menu.addSeparator();

    addCommand(menu, tr("&Open a lesson…"), {}, [this] { chooseLesson(); });
    QAction* reload = addCommand(menu, tr("&Reload this lesson"), {QKeySequence("Ctrl+Shift+R")}, [this] {
        openLesson(QString(m_lessonRunner.entry().path), m_lessonRunner.stepIndex());
    });
    QAction* copy = addCommand(menu, tr("&Save a copy of this lesson…"), {}, [this] { saveCopy(); });
    explain(*addSwitch(menu, tr("Pre&sentation mode"), {QKeySequence("Shift+F8")}, false,
                       [this](bool on) { m_workspaces.setPresenting(on, m_canvas); }),
            tr("Large text, for a projector"));

    const auto enable = [=, this] {
        const bool open = m_lessonRunner.attempt() != nullptr;
        inLesson.front()->setEnabled(open);
        jump->setEnabled(open);
        inLesson.back()->setEnabled(open && m_lessonRunner.stepIndex() > 0);
        reload->setEnabled(open && !m_lessonRunner.entry().isBuiltIn());
        copy->setEnabled(open && m_lessonRunner.entry().isBuiltIn());
    };
    connect(&m_lessonRunner, &LessonRunner::stepChanged, this, enable);
    enable();
}

void LessonController::showCourse()
{
    // Lessons need an editable level, so a demo replaces any open trace.
    if (!m_playback.source().can.edit) m_files.openDemo(demos().front());
    if (!m_playback.source().can.edit) return;
    m_lessonRunner.leave();
    m_workspaces.showLesson();
}

void LessonController::chooseLesson()
{
    const QString path = QFileDialog::getOpenFileName(m_canvas.window(), tr("Open a lesson"),
                                                      QFileInfo(m_files.suggestedPath({})).path(),
                                                      tr("Lessons (*.json);;All files (*)"));
    if (!path.isEmpty()) openLesson(path);
}

bool LessonController::openLesson(const QString& path, std::optional<std::size_t> step)
{
    const Result<CourseEntry> entry = CourseEntry::load(path);
    if (!entry) {
        showError(m_canvas.window(), tr("Cannot open"), qs(entry.error().text()));
        return false;
    }
    FileController::noteRecent(entry->path);
    return m_lessonRunner.begin(*entry,
                                std::min(step.value_or(entry->firstStepToDo()), entry->lesson->steps.size() - 1));
}

void LessonController::saveCopy()
{
    QFile source(m_lessonRunner.entry().path);
    const QDir folder = QFileInfo(m_files.suggestedPath({})).dir();
    QFileDialog dialog(m_canvas.window(), tr("Save a copy of this lesson"),
                       folder.filePath(QFileInfo(source).fileName()), tr("Lessons (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted || !source.open(QIODevice::ReadOnly)) return;
    const QString path = dialog.selectedFiles().value(0);
    if (const auto error = saveFile({.path = stdPath(path), .kind = FileKind::Lesson, .confirmed = true},
                                    source.readAll().toStdString()))
        return showError(m_canvas.window(), tr("Not saved"), qs(error->text()));
    copyImagesBeside(path, *m_lessonRunner.entry().lesson);
    if (openLesson(path, m_lessonRunner.stepIndex()))
        m_messages.show(tr("This is now your copy. Edit %1, and Ctrl+Shift+R reloads it.").arg(path));
}

/// Gives the keyboard to what the step asks for now: its answer, its control, or the button that goes on.
void LessonController::focusControl()
{
    QWidget* target = m_spotlight.nextControl();
    for (const char* name : {"stepAnswer", "nextStep"}) {
        for (QWidget* widget : m_canvas.window()->findChildren<QWidget*>(name)) {
            if (target == nullptr && widget->isVisible() && widget->isEnabled()) target = widget;
        }
    }
    if (target != nullptr) target->setFocus(Qt::TabFocusReason);
}

void LessonController::exportProgress()
{
    auto* name = new QLineEdit;
    name->setAccessibleName(tr("Your name"));
    Question question(
        m_canvas.window(), tr("Export my progress"),
        tr("The file lists the steps that you have done, and your first answer to each question. Your name:"), name,
        tr("Save…"));
    if (question.exec() != QDialog::Accepted) return;
    std::string csv(progressHeading);
    for (const std::vector<CourseEntry>* lessons : {&builtInCourse(), &m_lessonRunner.ownLessons()}) {
        for (const CourseEntry& entry : *lessons) csv += entry.progressRows(name->text().trimmed());
    }
    const QString path = QFileDialog::getSaveFileName(m_canvas.window(), tr("Export my progress"), "progress.csv",
                                                      tr("CSV files (*.csv)"));
    if (path.isEmpty()) return;
    if (const auto error = saveFile({.path = stdPath(path), .kind = FileKind::ProgressCsv, .confirmed = true}, csv))
        return showError(m_canvas.window(), tr("Not saved"), qs(error->text()));
    m_messages.show(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
}

void LessonController::forgetProgress()
{
    PlainMessage question(m_canvas.window(), QMessageBox::Question, tr("Forget my progress"),
                          tr("Mark every lesson and challenge as not done?"), QMessageBox::Yes | QMessageBox::Cancel);
    if (question.exec() != QMessageBox::Yes) return;
    m_lessonRunner.forgetProgress();
}

void LessonController::handleStageChange()
{
    const Attempt* attempt = m_workspaces.current() == Workspace::Learn ? m_lessonRunner.attempt() : nullptr;
    const auto isAt = [attempt](Attempt::Stage stage) { return attempt != nullptr && attempt->stage() == stage; };
    m_spotlight.pointAt(isAt(Attempt::Stage::Doing) ? attempt->step().show : std::vector<HighlightTarget>());
    m_spoilers.setCountsHidden(isAt(Attempt::Stage::Predicting));
}

}  // namespace broadscope::ui
