#pragma once

#include "ui/canvas/player_keys.h"
#include "ui/canvas/tool.h"
#include "ui/state/state_fwd.h"

#include <QWidget>

namespace broadscope::ui {

/// Paints the current frame and moves the camera. It passes mouse events to a tool, and keys to the player.
class Canvas : public QWidget {
    Q_OBJECT

public:
    Canvas(Document& document, Selection& selection, Playback& playback, Highlight& highlight, LevelEditor& editor,
           std::vector<Overlay> overlays);

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const std::vector<Overlay>& overlays() const { return m_overlays; }
    [[nodiscard]] std::optional<QPointF> pointer() const { return m_pointer; }

    void showOverlay(const QString& name, bool on);

    /// Sets the tool that receives mouse events. The caller keeps ownership.
    void setTool(Tool* tool);

    /// Takes the keyboard focus back during play, so that a click in a panel does not turn the game keys into edits.
    void reclaimFocus();

    void zoomBy(double factor);
    void frameLevel();
    void centreOn(Vec2 point);

    /// Brings a part of the world into view, close enough to make out.
    void reveal(const Box& area);

    /// Zooms to fit the selection, or the level if nothing is selected.
    void frameSelection();

    /// Sets what the designers' overlays draw. The caller keeps ownership.
    void setDesignMarks(const DesignMarks* marks) { m_design = marks; }
    [[nodiscard]] const DesignMarks* designMarks() const { return m_design; }

    /// Sets whether the camera keeps the player in view during play.
    void setFollowing(bool on) { m_following = on; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {240, 180}; }

    /// Returns the painter for the map's tiles, or null if there are none to draw.
    [[nodiscard]] ArtPainter* art() const { return m_art.get(); }

    /// Returns a clause for each reason that some of the map's images are not drawn.
    [[nodiscard]] const QStringList& artProblems() const { return m_artProblems; }

Q_SIGNALS:
    void artChanged();
    void overlaysChanged();
    void cameraMoved();
    void pointerMoved();
    void menuRequested(QPointF position);
    /// Emitted for an arrow key while paused. `far` is true if Shift is held, and `repeated` is true for auto-repeat.
    void nudged(broadscope::Vec2 direction, bool far, bool repeated);
    /// Emitted when Escape is pressed and there is no gesture to cancel.
    void escaped();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    [[nodiscard]] bool toolWants(const QKeyEvent& event) const;
    [[nodiscard]] Pointer pointerOf(const QMouseEvent& event) const;
    [[nodiscard]] std::optional<Box> selectionBounds() const;
    void handleNewFrame();
    void followPlayer();
    void passOnButtons();
    void revealSelection();
    void userMovedCamera();
    void cancelGesture();

    void paintWith(QPainter& painter);

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    LevelEditor& m_editor;
    OffscreenBuffer m_buffer;
    std::shared_ptr<ArtPainter> m_art;
    QStringList m_artProblems;
    const DesignMarks* m_design = nullptr;
    std::vector<Overlay> m_overlays;
    Camera m_camera;
    PlayerKeys m_playerKeys;
    Tool* m_tool = nullptr;
    std::unique_ptr<Gesture> m_gesture;
    Qt::MouseButton m_gestureButton = Qt::NoButton;
    QPointF m_pressedAt;
    bool m_dragging = false;
    std::optional<QPointF> m_pointer;
    std::optional<QPointF> m_panningFrom;
    /// The camera keeps this box in view as the window is resized, until the user moves the camera.
    std::optional<Box> m_framed;
    bool m_needsFraming = true;
    bool m_following = true;
};

}  // namespace broadscope::ui
