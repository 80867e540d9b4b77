#pragma once

#include "ui/canvas/tool.h"

namespace broadscope::ui {

/// Identifies one of the eight resize handles of a box, by -1, 0 or 1 on each axis.
struct Handle {
    int across = 0;
    int down = 0;

    /// Returns the box with this handle's sides moved to `to`. Dragging past the opposite side flips the box.
    [[nodiscard]] Box resize(const Box& box, Vec2 to) const;
    [[nodiscard]] Qt::CursorShape cursor() const;
};

/// Returns the handle under the pointer. Handles sit just outside the box, so that a small box can still be dragged.
std::optional<Handle> handleAt(const Box& box, const Pointer& pointer);
void paintHandles(const Painting& painting, const Box& box, const QColor& colour);

}  // namespace broadscope::ui
