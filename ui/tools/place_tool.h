#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Places an object of the current type with a click, or draws its box with a drag.
class PlaceTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void paint(const Painting& painting) const override;
};

}  // namespace broadscope::ui
