#pragma once

#include "ui/canvas/tool.h"

namespace broadscope::ui {

/// One of the eight grips round a box: -1, 0 or 1 on each axis.
struct Handle {
    int across = 0;
    int down = 0;

    /// The box with this grip's sides moved to `to`. Dragging past the opposite side turns it over.
    [[nodiscard]] Box resize(const Box& box, Vec2 to) const;
    [[nodiscard]] Qt::CursorShape cursor() const;
};

/// Grips sit just outside the box, so that a small box can still be dragged by its middle.
std::optional<Handle> handleAt(const Box& box, const Pointer& pointer);
void paintHandles(const Painting& painting, const Box& box, const QColor& colour);

}  // namespace broadscope::ui
