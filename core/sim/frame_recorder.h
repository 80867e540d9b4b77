#pragma once

#include "core/frame/frame.h"
#include "core/sim/grid_recorder.h"
#include "core/sim/step_observer.h"

namespace broadscope {

enum class Detail : std::uint8_t {
    Events,  ///< Pairs and counts: enough to print a run.
    Full,    ///< Enough to draw it.
};

/// Turns a simulation's steps into frames. Give each simulation its own.
class FrameRecorder final : public StepObserver {
public:
    explicit FrameRecorder(Detail detail = Detail::Full) : m_detail(detail) {}

    void setDetail(Detail detail) { m_detail = detail; }

    /// The newest whole frame.
    [[nodiscard]] const FramePtr& frame() const { return m_finished; }

    void searchBegins(const Simulation& simulation) override;
    void overlapTested(Slot asker, Slot other) override;
    void pairsFound(const Simulation& simulation) override;
    void frameEnded(const Simulation& simulation) override;

private:
    void recordPairs(const Simulation& simulation, bool timePassed);
    void recordObjects(const Simulation& simulation);

    Detail m_detail;
    const ObjectStore* m_objects = nullptr;
    Frame m_frame;
    FramePtr m_finished;
    std::vector<Pair> m_finishedPairs;  ///< The engine's own, in step with `m_finished->pairs`.
    GridRecorder m_grid;
};

}  // namespace broadscope
