#pragma once

#include "ui/tools/editing_tool.h"
#include "ui/tools/handles.h"

namespace broadscope::ui {

/// Moves and resizes the world's bounds and the view.
class WorldTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] Qt::CursorShape cursorAt(const Pointer& pointer) const override;
    void paint(const Painting& painting) const override;

private:
    struct Grab {
        bool view = false;
        Box box;
        std::optional<Handle> handle;  ///< If there is no handle, the whole box moves.
    };

    [[nodiscard]] Box viewBox() const;
    [[nodiscard]] Box viewGrips(const Camera& camera) const;
    [[nodiscard]] std::optional<Grab> grabAt(const Pointer& pointer) const;
};

}  // namespace broadscope::ui
