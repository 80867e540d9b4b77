#pragma once

#include "ui/files/file_controller.h"
#include "ui/learning/spotlight.h"
#include "ui/state/lesson_runner.h"
#include "ui/workspaces/workspaces.h"

#include <QMenu>

namespace broadscope::ui {

/// Provides the Learn menu, and adapts the rest of the window to the current lesson step.
class LessonController : public QObject {
    Q_OBJECT

public:
    LessonController(Playback& playback, Spoilers& spoilers, StatusMessages& messages, LessonRunner& lessonRunner,
                     FileController& files, Workspaces& workspaces, Canvas& canvas);

    void addControls(QMenu& menu);

private:
    void showCourse();
    void chooseLesson();
    bool openLesson(const QString& path, std::optional<std::size_t> step = {});
    void saveCopy();
    void focusControl();
    void exportProgress();
    void forgetProgress();
    void handleStageChange();

    Playback& m_playback;
    Spoilers& m_spoilers;
    StatusMessages& m_messages;
    FileController& m_files;
    Workspaces& m_workspaces;
    Canvas& m_canvas;
    LessonRunner& m_lessonRunner;
    Spotlight m_spotlight;
};

}  // namespace broadscope::ui
