#pragma once

#include "core/grading/grader.h"
#include "ui/document/disk_watcher.h"
#include "ui/jobs/background_job.h"
#include "ui/state/state_fwd.h"

#include <QTemporaryDir>

class QMenu;

namespace broadscope::ui {

class Banners;
class FileController;

/// Grades a student's program whenever its file is saved, and shows its answers on the canvas.
class LabController : public QObject {
    Q_OBJECT

public:
    LabController(Document& document, Playback& playback, Selection& selection, FileController& files, Banners& banners,
                  QWidget& window);

    void addControls(QMenu& menu);

private:
    void chooseProgram();
    void chooseAssignment();
    void saveStarter(const QString& name);
    void follow(const QString& program);
    void run();
    void stop();
    void take(Grade grade);
    void showScene(std::size_t index);
    void showAllResults();
    void openTrace(const SceneGrade& scene);

    Document& m_document;
    Playback& m_playback;
    Selection& m_selection;
    FileController& m_files;
    Banners& m_banners;
    QWidget& m_window;
    QString m_program;
    QString m_assignment;  ///< It is empty for the bundled one.
    Grade m_grade;
    DiskWatcher m_watcher;
    BackgroundJob m_job;
    bool m_isOpening = false;
    bool m_awaitsSmallestCase = false;
    QTemporaryDir m_folder;
    std::size_t m_tracesWritten = 0;
};

}  // namespace broadscope::ui
