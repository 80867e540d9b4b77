#pragma once

#include "core/level/edits/arrange.h"
#include "ui/canvas/tool.h"
#include "ui/state/state_fwd.h"

#include <functional>

namespace broadscope::ui {

/// Edits the level as the pointer is dragged, and ends as one undo step.
class EditGesture : public Gesture {
public:
    using Step = std::function<void(const Pointer&)>;

    EditGesture(Document& document, Playback& playback, QString text, Step step)
        : m_document(document), m_playback(playback), m_text(std::move(text)), m_step(std::move(step))
    {}

    /// Keeps objects still while they are dragged. If the drag is cancelled, they return to these places.
    void hold(std::vector<Placement> items) { m_held = std::move(items); }

    /// Sets what happens if the button is released without a drag.
    void onClick(std::function<void()> click) { m_click = std::move(click); }

    void drag(const Pointer& pointer) override;
    void finish(const Pointer& pointer) override;
    void cancel() override;

private:
    Document& m_document;
    Playback& m_playback;
    QString m_text;
    Step m_step;
    std::vector<Placement> m_held;
    std::function<void()> m_click;
    bool m_dragged = false;
};

/// Marks out a rectangle, and changes nothing until the drag ends.
class AreaGesture : public Gesture {
public:
    using Corner = std::function<Vec2(const Pointer&)>;
    /// Called when the gesture ends. `area` is empty if it was a click.
    using Done = std::function<void(const std::optional<Box>& area, const Pointer&)>;

    AreaGesture(const Pointer& pointer, Corner corner, Done done)
        : m_corner(std::move(corner)), m_done(std::move(done)), m_from(m_corner(pointer))
    {}

    void drag(const Pointer& pointer) override { m_area = Box::between(m_from, m_corner(pointer)); }
    void finish(const Pointer& pointer) override { m_done(m_area, pointer); }
    void cancel() override {}
    [[nodiscard]] bool hidesTool() const override { return true; }
    void paint(const Painting& painting) const override;

private:
    Corner m_corner;
    Done m_done;
    Vec2 m_from;
    std::optional<Box> m_area;
};

}  // namespace broadscope::ui
