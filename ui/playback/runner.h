#pragma once

#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

namespace broadscope::ui {

/// The simulation as the worker thread holds it. Nothing else touches it.
class Runner {
public:
    void load(Level level);
    void apply(Edit edit);
    void place(Key key, Vec2 corner);
    void step(const Inputs& inputs);

    /// Shows the edits made since the last frame, without waiting for the next.
    void showEdits();

    /// Null before a level is loaded.
    [[nodiscard]] FramePtr frame() const { return m_recorder ? m_recorder->frame() : nullptr; }

private:
    std::unique_ptr<FrameRecorder> m_recorder;
    std::unique_ptr<Simulation> m_simulation;
    bool m_edited = false;
};

}  // namespace broadscope::ui
