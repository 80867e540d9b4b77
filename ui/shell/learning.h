#pragma once

#include "ui/panels/lesson/lesson_panel.h"
#include "ui/shell/files.h"
#include "ui/shell/spotlight.h"
#include "ui/shell/workspaces.h"

#include <QMenu>

namespace broadscope::ui {

/// The Learn menu, and what a lesson does to the rest of the window.
class Learning : public QObject {
    Q_OBJECT

public:
    Learning(Session& session, Files& files, Workspaces& workspaces, Canvas& canvas);

    [[nodiscard]] LessonRunner& lessonRunner() { return m_lessonRunner; }
    void addControls(QMenu& menu);

private:
    void showCourse();
    void chooseLesson();
    bool openLesson(const QString& path, std::optional<std::size_t> step = {});
    void saveCopy();
    void forgetProgress();
    void followStage();

    Session& m_session;
    Files& m_files;
    Workspaces& m_workspaces;
    Canvas& m_canvas;
    LessonRunner m_lessonRunner;
    Spotlight m_spotlight;
    LessonPanel* m_panel;
};

}  // namespace broadscope::ui
