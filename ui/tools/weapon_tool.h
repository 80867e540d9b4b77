#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Gives a weapon to the clicked object, or places a weapon in empty space.
class WeaponTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void paint(const Painting& painting) const override;

private:
    [[nodiscard]] std::optional<Key> ownerAt(const Camera& camera, QPointF point) const;
};

/// Adds a weapon, selects it, and tells the user how it fires.
void giveWeapon(Document& document, LevelEditor& editor, StatusMessages& messages, std::optional<Key> owner, Vec2 at);

}  // namespace broadscope::ui
