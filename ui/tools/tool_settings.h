#pragma once

#include "core/level/edits/create.h"
#include "ui/canvas/tool.h"

namespace broadscope::ui {

struct Snap {
    bool on = true;
    float step = 8;

    /// Returns the snap step, or one pixel if snapping is off or Ctrl is held.
    [[nodiscard]] float stepFor(const Pointer& pointer) const
    {
        return on && !pointer.modifiers.testFlag(Qt::ControlModifier) ? step : 1;
    }

    [[nodiscard]] Vec2 point(const Pointer& pointer) const
    {
        const float unit = stepFor(pointer);
        const Vec2 at = pointer.world() / unit;
        return Vec2{std::round(at.x), std::round(at.y)} * unit;
    }

    /// Snaps whichever edge is nearer on each axis, so that a box of any height can be stood on a floor.
    [[nodiscard]] Box box(const Box& free, const Pointer& pointer) const
    {
        const float unit = stepFor(pointer);
        const auto snapped = [unit](float start, float length) {
            const float byStart = std::round(start / unit) * unit;
            const float byEnd = std::round((start + length) / unit) * unit - length;
            return std::abs(byStart - start) <= std::abs(byEnd - start) ? byStart : byEnd;
        };
        return free.movedTo({snapped(free.x, free.width), snapped(free.y, free.height)});
    }
};

/// Holds the values that are set on the bar under the canvas.
struct ToolSettings {
    Snap snap;
    Role role = Role::Automatic;
    float tileSize = 32;
    Scatter scatter;
};

}  // namespace broadscope::ui
