#include "ui/grading/lab_controller.h"

#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/document/selection.h"
#include "ui/files/file_controller.h"
#include "ui/grading/student_program.h"
#include "ui/playback/playback.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/file_content.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/banners.h"

#include <QFileDialog>
#include <QMenu>

namespace broadscope::ui {

LabController::LabController(Document& document, Playback& playback, Selection& selection, FileController& files,
                             Banners& banners, QWidget& window)
    : m_document(document), m_playback(playback), m_selection(selection), m_files(files), m_banners(banners),
      m_window(window)
{
    connect(&m_watcher, &DiskWatcher::changed, this, &LabController::run);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& why) {
        m_banners.post(Banners::Topic::Grade, tr("Your program could not be graded: %1.").arg(why));
    });
    // Once the user opens something else, a save of the program must not replace that.
    connect(&document, &Document::opened, this, [this] {
        if (!m_isOpening) stop();
    });
    // The missed pair is selected, so that Why? explains it.
    connect(&playback, &Playback::frameChanged, this, [this] {
        const std::vector<Finding>& findings = m_playback.view().findings;
        if (!m_playback.isCurrent() || findings.empty() || !std::exchange(m_awaitsSmallestCase, false)) return;
        std::vector<Key> keys;
        for (const Identity item : findings.front().objects) keys.push_back(item.key);
        m_selection.setKeys(keys);
        m_selection.reveal();
    });
}

void LabController::addControls(QMenu& menu)
{
    menu.addSeparator();
    QMenu* starters = menu.addMenu(tr("Start &my own broad phase"));
    for (const auto& [language, file] : {std::pair{"Python", "broad_phase.py"},
                                         {"C++", "broad_phase.cpp"},
                                         {"Java", "BroadPhase.java"},
                                         {"JavaScript", "broad_phase.mjs"}})
        addCommand(*starters, QString(language) + "…", {}, [this, name = QString(file)] { saveStarter(name); });
    explain(*addCommand(menu, tr("Run my pro&gram…"), {}, [this] { chooseProgram(); }),
            tr("Grades your own broad phase, and does so again whenever you save it"));
    addCommand(menu, tr("Choose an &assignment…"), {}, [this] { chooseAssignment(); });
}

void LabController::chooseProgram()
{
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Run my program"), m_program,
                                     tr("Programs (*.py *.cpp *.cc *.c *.java *.js *.mjs);;All files (*)"));
    if (!path.isEmpty()) follow(path);
}

void LabController::chooseAssignment()
{
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Choose an assignment"), m_assignment, tr("Assignments (*.json)"));
    if (path.isEmpty()) return;
    if (const Result<Assignment> assignment = loadAssignment(path); !assignment)
        return showError(&m_window, tr("Cannot open"), qs(assignment.error().text()));
    m_assignment = path;
    m_program.isEmpty() ? chooseProgram() : follow(QString(m_program));
}

void LabController::saveStarter(const QString& name)
{
    const QString path = QFileDialog::getSaveFileName(&m_window, tr("Save the starter program"), name);
    if (path.isEmpty()) return;
    if (const auto error = saveFile({.path = stdPath(path), .kind = FileKind::Unknown, .confirmed = true},
                                    contentAt(":/lab/" + name).value().toStdString()))
        return showError(&m_window, tr("Not saved"), qs(error->text()));
    follow(path);
}

void LabController::follow(const QString& program)
{
    m_program = program;
    run();
}

void LabController::run()
{
    m_watcher.watch(m_program);
    Result<Assignment> assignment = loadAssignment(m_assignment);
    if (!assignment) return m_banners.post(Banners::Topic::Grade, qs(assignment.error().text()));
    m_banners.post(Banners::Topic::Grade,
                   tr("Running %1 on “%2”…").arg(QFileInfo(m_program).fileName(), qs(assignment->title)),
                   {{tr("Stop"), [this] { stop(); }}}, Banners::Dismissal::Never);
    m_job.run([assignment = std::move(*assignment), path = m_program](
                  const Progress& progress) { return gradeFile(assignment, path, Traces::Kept, progress); },
              [this](std::optional<Grade> grade) { take(std::move(grade.value())); });
}

void LabController::stop()
{
    m_job.cancel();
    m_watcher.watch({});
    m_awaitsSmallestCase = false;
    m_banners.withdraw(Banners::Topic::Grade);
}

void LabController::take(Grade grade)
{
    m_grade = std::move(grade);
    const auto failed = std::ranges::find(m_grade.scenes, false, &SceneGrade::passed);
    showScene(failed != m_grade.scenes.end() ? static_cast<std::size_t>(failed - m_grade.scenes.begin()) : 0);
}

void LabController::showScene(std::size_t index)
{
    const SceneGrade& scene = m_grade.scenes.at(index);
    openTrace(scene);
    const auto passes = std::ranges::count(m_grade.scenes, true, &SceneGrade::passed);
    QString text =
        (m_grade.passed ? tr("✓ %1 passes.") : tr("✗ %1 does not pass yet.")).arg(QFileInfo(m_program).fileName());
    text += ' ' + tr("Scenes passed: %1 of %2.").arg(passes).arg(m_grade.scenes.size());
    if (passes == std::ssize(m_grade.scenes)) text += ' ' + qs(m_grade.growthMessage);
    text += '\n' + tr("“%1”: %2").arg(qs(scene.name), qs(scene.message));
    if (!scene.smallestCase.empty())
        text += ' ' + tr("The canvas shows the smallest case that fails, where they are 1 and 2.");
    m_banners.post(Banners::Topic::Grade, text,
                   {{tr("Next scene"), [this, index] { showScene((index + 1) % m_grade.scenes.size()); }, false},
                    {tr("All results"), [this] { showAllResults(); }, false},
                    {tr("Stop"), [this] { stop(); }}},
                   Banners::Dismissal::Never);
}

void LabController::openTrace(const SceneGrade& scene)
{
    const std::string& trace = scene.smallestCase.empty() ? scene.trace : scene.smallestCase;
    if (trace.empty() || !m_files.mayDiscard()) return;
    // Each trace gets a new name, because the last one may still be being read.
    QFile::remove(m_folder.filePath(QString::number(m_tracesWritten - 1)));
    const QString path = m_folder.filePath(QString::number(++m_tracesWritten));
    if (const auto error = saveFile({stdPath(path), FileKind::Trace}, trace))
        return showError(&m_window, tr("Cannot open"), qs(error->text()));
    m_isOpening = true;
    m_files.adoptTrace(std::make_shared<const TraceSource>(TraceSource{stdPath(path)}), {qs(scene.name)});
    m_isOpening = false;
    m_awaitsSmallestCase = !scene.smallestCase.empty();
    m_playback.setPlaying(!m_awaitsSmallestCase);
}

void LabController::showAllResults()
{
    const auto mark = [](bool passed) { return QString(passed ? "✓ " : "✗ "); };
    QStringList lines;
    for (const SceneGrade& scene : m_grade.scenes)
        lines << mark(scene.passed) + tr("“%1”: %2").arg(qs(scene.name), qs(scene.message));
    if (!m_grade.growthMessage.empty()) lines << mark(m_grade.growthPassed) + qs(m_grade.growthMessage);
    PlainMessage(&m_window, QMessageBox::NoIcon, tr("All results"), lines.join("\n\n")).exec();
}

}  // namespace broadscope::ui
