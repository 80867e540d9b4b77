#pragma once

#include <QRect>

#include <algorithm>
#include <optional>

namespace broadscope::ui {

/// Computes where one pool's heading, slots and counts go in the panel.
struct PoolLayout {
    QRect heading;
    QRect gauge;
    QRect grid;
    QRect counts;
    int pitch = 1;
    int columns = 1;

    PoolLayout(std::size_t capacity, int top, int width, int lineHeight)
    {
        constexpr int margin = 8;
        const int room = std::max(1, width - 2 * margin);
        // Large pools get smaller slots, down to the smallest size that can be seen.
        constexpr std::size_t wantedHeight = 110;
        const auto rowsAt = [&](int side) {
            return (capacity - 1) / static_cast<std::size_t>(std::max(1, room / side)) + 1;
        };
        for (pitch = std::clamp(room / 8, 4, 28);
             pitch > 4 && rowsAt(pitch) * static_cast<std::size_t>(pitch) > wantedHeight;)
            --pitch;
        columns = std::max(1, room / pitch);
        heading = {margin, top + 4, room, lineHeight};
        gauge = {margin, heading.bottom() + 4, room, 5};
        grid = {margin, gauge.bottom() + 6, room, static_cast<int>(rowsAt(pitch)) * pitch};
        counts = {margin, grid.bottom() + 3, room, 2 * lineHeight};
    }

    [[nodiscard]] int bottom() const { return counts.bottom() + 6; }

    [[nodiscard]] QRect slotRect(std::size_t slot) const
    {
        const int index = static_cast<int>(slot);
        const int gap = pitch > 12 ? 3 : 1;
        return {grid.x() + index % columns * pitch, grid.y() + index / columns * pitch, pitch - gap, pitch - gap};
    }

    /// Returns the slot at a point. The result may be beyond the pool's last slot.
    [[nodiscard]] std::optional<std::size_t> slotAt(QPoint point) const
    {
        const int column = (point.x() - grid.x()) / pitch;
        if (!grid.contains(point) || column >= columns) return std::nullopt;
        return static_cast<std::size_t>((point.y() - grid.y()) / pitch * columns + column);
    }

    /// Returns the first slot of the row at height `y`, or of the nearest row.
    [[nodiscard]] std::size_t firstSlotAt(int y) const
    {
        return static_cast<std::size_t>(std::max(0, y - grid.y()) / pitch * columns);
    }
};

}  // namespace broadscope::ui
