#pragma once

#include "core/frame/frame_fwd.h"
#include "ui/state/pointed_at.h"

#include <QString>

#include <vector>

namespace broadscope::ui {

/// A picture of a data structure: rows of boxes, each row with a label.
struct Diagram {
    struct Entry {
        enum class Style : std::uint8_t { Plain, Faint, Marked };

        QString text;
        PointedAt target;
        Style style = Style::Plain;
    };

    struct Row {
        Entry label;
        std::vector<Entry> entries;
        int depth = 0;  ///< How far it is indented, or how deep it is in a tree.
    };

    static constexpr std::size_t mostRows = 300;
    static constexpr std::size_t mostInARow = 400;

    QString explanation;
    std::vector<Row> rows;
    bool isTree = false;  ///< Each row is a node, and is followed by those under it.
};

enum class Structure : std::uint8_t { Strategy, Array, Pcl, DirtyFlags, FreeList };

/// `subject` is the selected object. `swapped` are the slots that last changed places in the array.
Diagram diagramOf(Structure structure, const Frame& frame, std::optional<Slot> subject,
                  const std::vector<Slot>& swapped);

}  // namespace broadscope::ui
