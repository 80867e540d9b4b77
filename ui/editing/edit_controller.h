#pragma once

#include "ui/canvas/canvas.h"
#include "ui/state/state_fwd.h"
#include "ui/tools/tool_settings.h"

#include <QMenu>

namespace broadscope::ui {

/// Provides the Edit menu and the canvas's context menu, whose commands act on the selection.
class EditController : public QObject {
    Q_OBJECT

public:
    EditController(QMenu& menu, Document& document, Selection& selection, Playback& playback, LevelEditor& editor,
                   StatusMessages& messages, Canvas& canvas, const Snap& snap);

    /// Adds a command to the top of the canvas's context menu. It is called with the point that was clicked.
    void addCommandForSpot(const QString& text, std::function<void(Vec2)> run)
    {
        m_spotCommands.emplace_back(text, std::move(run));
    }

private:
    void addClipboardCommands(QMenu& menu);
    void addSelectionCommands(QMenu& menu);
    void addArrangeCommands(QMenu& menu);
    void addShapeCommands(QMenu& menu);
    void turn(float degrees);
    QAction* requireSelected(std::size_t least, QAction* action);
    void enableCommands();

    void copy();
    void paste();
    void duplicate();
    void remove(const QString& text);
    void nudge(Vec2 direction, bool far, bool repeated);
    void selectWhere(const std::function<bool(const LevelObject&)>& wanted);
    void showCanvasMenu(QPointF position);

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    LevelEditor& m_editor;
    StatusMessages& m_messages;
    Canvas& m_canvas;
    const Snap& m_snap;
    /// Pairs each command with the number of items that must be selected for it.
    std::vector<std::pair<QAction*, std::size_t>> m_selectionMinimums;
    QList<QAction*> m_canvasCommands;
    std::vector<std::pair<QString, std::function<void(Vec2)>>> m_spotCommands;
};

}  // namespace broadscope::ui
