#pragma once

#include "ui/canvas/canvas.h"
#include "ui/tools/tool_settings.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>

namespace broadscope::ui {

class ToolOptions;

/// Owns the mouse tools, their buttons, and the bar that shows the current tool's options.
class Toolbox : public QObject {
    Q_OBJECT

public:
    Toolbox(Document& document, Selection& selection, Playback& playback, Highlight& highlight, LevelEditor& editor,
            StatusMessages& messages, Canvas& canvas, QMenu& menu, QToolBar& mainBar, QToolBar& optionBar);
    ~Toolbox() override;

    [[nodiscard]] const ToolSettings& settings() const { return m_settings; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fitNames();
    struct Entry {
        QString title;
        QString iconName;
        QString hint;
        QList<QAction*> options;
    };

    template <typename ToolType>
    void add(const Entry& entry);

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    LevelEditor& m_editor;
    StatusMessages& m_messages;
    Canvas& m_canvas;
    QMenu& m_menu;
    QToolBar& m_mainBar;
    ToolSettings m_settings;
    ToolOptions* m_options;
    QActionGroup m_group{this};
    std::vector<std::unique_ptr<Tool>> m_tools;
};

}  // namespace broadscope::ui
