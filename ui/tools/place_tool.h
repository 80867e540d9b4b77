#pragma once

#include "ui/tools/session_tool.h"

namespace broadscope::ui {

/// A click places an object of the current type; a drag draws its box.
class PlaceTool final : public SessionTool {
public:
    using SessionTool::SessionTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void paint(const Painting& painting) const override;
};

}  // namespace broadscope::ui
