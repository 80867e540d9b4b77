#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Draws an object with a true shape. A circle, a rect or a capsule takes one drag. A polygon or a chain takes a click
/// for each corner.
class ShapeTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] bool usesRightButton() const override { return isDrafting(); }
    [[nodiscard]] bool wantsKey(const QKeyEvent& event) const override;
    void pressKey(const QKeyEvent& event) override;
    void reset() override { m_draft.clear(); }
    void paint(const Painting& painting) const override;

private:
    class Drag;

    [[nodiscard]] bool takesClicks() const;
    [[nodiscard]] bool isDrafting() const { return takesClicks() && !m_draft.empty(); }
    [[nodiscard]] bool closesDraft(const Pointer& pointer) const;
    [[nodiscard]] ShapePart partBetween(Vec2 from, Vec2 to) const;
    [[nodiscard]] QColor colourToMake(const Painting& painting) const;
    void addCorner(const Pointer& pointer);
    void finishDraft(bool closed);
    void paintDraft(const Painting& painting) const;

    /// Adds an object whose one piece is given in the world's coordinates. Returns false, and says why, if it cannot.
    bool add(const ShapePart& part);

    std::vector<Vec2> m_draft;  ///< The corners of the polygon or chain so far.
};

}  // namespace broadscope::ui
