#pragma once

#include "ui/tools/arrow.h"
#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Selects items, and starts the gesture for whatever is pressed: an arrow, a handle, an item, or empty space.
class SelectTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] Qt::CursorShape cursorAt(const Pointer& pointer) const override;
    void paint(const Painting& painting) const override;

private:
    /// Holds the parts of the selection that can be dragged.
    struct Grips {
        std::vector<Placement> items;
        std::optional<Box> resizable;
        std::optional<Box> turnable;
        std::optional<Arrow> arrow;
    };

    [[nodiscard]] Grips grips() const;
    [[nodiscard]] std::unique_ptr<Gesture> pressItem(const Pointer& pointer, const std::vector<Identity>& under) const;
    [[nodiscard]] std::unique_ptr<Gesture> pressNothing(const Pointer& pointer) const;
};

}  // namespace broadscope::ui
