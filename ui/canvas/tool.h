#pragma once

#include "ui/canvas/painting.h"

#include <QKeyEvent>

#include <memory>

namespace broadscope::ui {

struct Pointer {
    const Camera& camera;
    QPointF screen;
    Qt::KeyboardModifiers modifiers;
    Qt::MouseButton button = Qt::NoButton;
    bool doubleClick = false;

    [[nodiscard]] Vec2 world() const { return camera.toWorld(screen); }
};

/// Handles one press, drag and release of a mouse button. Escape cancels it.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Called when the pointer moves, once it is a few pixels from the press. A plain click therefore moves nothing.
    virtual void drag(const Pointer& pointer) = 0;
    virtual void finish(const Pointer& pointer) = 0;
    virtual void cancel() = 0;
    /// Returns true if the tool's handles and previews should be hidden during the drag.
    [[nodiscard]] virtual bool hidesTool() const { return false; }

    virtual void paint(const Painting& /*painting*/) const {}
};

/// Decides what the mouse does on the canvas.
class Tool {
public:
    virtual ~Tool() = default;

    /// Called when a button is pressed. Returns the gesture that starts, or null if none does.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// Returns true if the tool handles the right button. Otherwise that button opens the context menu.
    [[nodiscard]] virtual bool usesRightButton() const { return false; }
    [[nodiscard]] virtual Qt::CursorShape cursorAt(const Pointer& /*pointer*/) const { return Qt::CrossCursor; }

    /// Returns true if the tool wants this key now, ahead of any shortcut. It then gets it through `pressKey`.
    [[nodiscard]] virtual bool wantsKey(const QKeyEvent& /*event*/) const { return false; }
    virtual void pressKey(const QKeyEvent& /*event*/) {}

    /// Drops whatever the tool keeps between gestures. Called when another tool is chosen, or another level is opened.
    virtual void reset() {}

    /// Paints the tool's handles and previews.
    virtual void paint(const Painting& /*painting*/) const {}
};

}  // namespace broadscope::ui
