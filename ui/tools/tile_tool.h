#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Paints solid tiles of the current type, on a grid of the chosen tile size. The right button erases them.
class TileTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] bool usesRightButton() const override { return true; }
    void paint(const Painting& painting) const override;
};

}  // namespace broadscope::ui
