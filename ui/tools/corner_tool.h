#pragma once

#include "ui/tools/corner_grips.h"
#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Moves, adds and removes the corners of the selected object. It also sets a radius and the origin. A plain box gets a
/// true shape when it is first changed.
class CornerTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] bool usesRightButton() const override { return true; }
    [[nodiscard]] Qt::CursorShape cursorAt(const Pointer& pointer) const override;
    [[nodiscard]] bool wantsKey(const QKeyEvent& event) const override;
    void pressKey(const QKeyEvent& event) override;
    void reset() override { m_chosen.reset(); }
    void paint(const Painting& painting) const override;

private:
    class Drag;

    struct Chosen {
        Key key{};
        ShapeCorner corner;
    };

    /// Returns the one selected object where the canvas shows it, with a true shape.
    [[nodiscard]] std::optional<LevelObject> subject() const;
    [[nodiscard]] std::optional<ShapeCorner> chosenCornerOf(const LevelObject& object) const;
    void removeCorner(LevelObject object, ShapeCorner corner);

    std::optional<Chosen> m_chosen;  ///< The corner that was last pressed, which Delete removes.
};

}  // namespace broadscope::ui
