#pragma once

#include "ui/canvas/player_keys.h"
#include "ui/canvas/tool.h"
#include "ui/state/state_fwd.h"

#include <QWidget>

namespace broadscope::ui {

/// Paints the newest frame, moves the camera, and hands the mouse to a tool and the keys to the player.
class Canvas : public QWidget {
    Q_OBJECT

public:
    Canvas(Document& document, Selection& selection, Playback& playback, Highlight& highlight, LevelEditor& editor,
           std::vector<Overlay> overlays);

    [[nodiscard]] const Camera& camera() const { return m_camera; }
    [[nodiscard]] const std::vector<Overlay>& overlays() const { return m_overlays; }
    [[nodiscard]] std::optional<QPointF> pointer() const { return m_pointer; }

    void showOverlay(const QString& name, bool on);

    /// Not owned.
    void setTool(Tool* tool);

    /// Takes the keyboard focus back during play, so that a click in a panel does not turn the game keys into edits.
    void reclaimFocus();

    void zoomBy(double factor);
    void frameLevel();
    /// Or the level, if nothing is selected.
    void frameSelection();

    /// Whether the camera keeps a player in sight while playing.
    void setFollowing(bool on) { m_following = on; }

    [[nodiscard]] QSize minimumSizeHint() const override { return {240, 180}; }

    /// Null if there is none to draw.
    [[nodiscard]] ArtPainter* art() const { return m_art.get(); }

Q_SIGNALS:
    void artChanged();
    void cameraMoved();
    void pointerMoved();
    void menuRequested(QPointF position);
    /// An arrow key, while paused. `far` is for Shift; `repeated` is for a key held down.
    void nudged(broadscope::Vec2 direction, bool far, bool repeated);
    /// Escape, with no gesture to cancel.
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
    [[nodiscard]] Pointer pointerOf(const QMouseEvent& event) const;
    [[nodiscard]] std::optional<Box> selectionBounds() const;
    void takeFrame();
    void followPlayer();
    void revealSelection();
    void userMovedCamera();
    void cancelGesture();

    void paintWith(QPainter& painter);

    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    LevelEditor& m_editor;
    Backdrop m_backdrop;
    std::shared_ptr<ArtPainter> m_art;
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
    /// Until the user moves the camera it keeps this in view, however the window is resized.
    std::optional<Box> m_framed;
    bool m_framingIsDue = true;
    bool m_following = true;
};

}  // namespace broadscope::ui
