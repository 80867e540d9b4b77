#pragma once

#include "core/experiments/probe.h"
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

    /// Snaps an angle to a multiple of 15 degrees, or to a whole degree if snapping is off or Ctrl is held.
    [[nodiscard]] float angle(float degrees, const Pointer& pointer) const
    {
        const float unit = on && !pointer.modifiers.testFlag(Qt::ControlModifier) ? 15 : 1;
        return std::round(degrees / unit) * unit;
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
    ShapePart::Kind shapeKind = ShapePart::Kind::Circle;
    float capsuleRadius = 8;
    Probe::Kind probeKind = Probe::Kind::Ray;
};

}  // namespace broadscope::ui
