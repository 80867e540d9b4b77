#pragma once

#include "ui/tools/session_tool.h"

namespace broadscope::ui {

/// Paints solid tiles of the current type on a grid of its own. The right button rubs them out.
class TileTool final : public SessionTool {
public:
    using SessionTool::SessionTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] bool usesRightButton() const override { return true; }
    void paint(const Painting& painting) const override;
};

}  // namespace broadscope::ui
