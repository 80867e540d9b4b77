#pragma once

#include "ui/tools/editing_tool.h"

namespace broadscope::ui {

/// Drags out a ray, a box or a circle, and shows what it hits and where the strategy looked. The probe stays where it
/// is, and is asked again on each frame.
class ProbeTool final : public EditingTool {
public:
    using EditingTool::EditingTool;

    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    [[nodiscard]] bool wantsKey(const QKeyEvent& event) const override;
    void pressKey(const QKeyEvent& /*event*/) override { reset(); }
    void reset() override;
    void paint(const Painting& painting) const override;

private:
    class Drag;
    struct Answer;

    /// Returns the answer for the frame on show. There must be a probe.
    [[nodiscard]] const Answer& answer() const;
    void announce() const;

    std::optional<Probe> m_probe;
    mutable std::shared_ptr<Answer> m_answer;  ///< Kept until the probe or the frame changes.
};

}  // namespace broadscope::ui
