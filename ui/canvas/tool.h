#pragma once

#include "ui/canvas/painting.h"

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

/// One press, drag and release. Escape cancels it.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Not called until the pointer has gone far enough to mean it, so a click never moves anything.
    virtual void drag(const Pointer& pointer) = 0;
    virtual void finish(const Pointer& pointer) = 0;
    virtual void cancel() = 0;
    /// Whether the tool's own handles and previews would be in the way.
    [[nodiscard]] virtual bool hidesTool() const { return false; }

    virtual void paint(const Painting& /*painting*/) const {}
};

/// What the mouse does on the canvas.
class Tool {
public:
    virtual ~Tool() = default;

    /// Null if the press starts nothing.
    virtual std::unique_ptr<Gesture> press(const Pointer& pointer) = 0;
    /// If not, the right button opens the menu.
    [[nodiscard]] virtual bool usesRightButton() const { return false; }
    [[nodiscard]] virtual Qt::CursorShape cursorAt(const Pointer& /*pointer*/) const { return Qt::CrossCursor; }

    /// Handles and previews.
    virtual void paint(const Painting& /*painting*/) const {}
};

}  // namespace broadscope::ui
