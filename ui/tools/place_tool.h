#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// A click places an object of the current type; a drag draws its box.
class PlaceTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void paint(const Painting& painting) const override;
};

}  // namespace broadscope::ui
