#include "core/sources/simulation_source.h"

#include "core/history/history.h"
#include "core/history/recorded_run.h"
#include "core/sim/frame_recorder.h"

namespace broadscope {
namespace {

class SimulationStream final : public FrameStream {
public:
    SimulationStream(Level level, Detail detail) : m_recorder(detail), m_simulation(std::move(level), &m_recorder) {}

    [[nodiscard]] SourceInfo info() const override { return simulationInfo; }

    Result<FramePtr> next(const Inputs& inputs) override
    {
        if (std::exchange(m_started, true)) m_simulation.step(inputs);
        return m_recorder.frame();
    }

private:
    FrameRecorder m_recorder;
    Simulation m_simulation;
    bool m_started = false;
};

class SimulationSource final : public FrameSource {
public:
    SimulationSource(Level level, std::size_t budget, Progress searchProgress)
        : m_run(std::move(level), std::move(searchProgress)), m_history(budget)
    {}

    [[nodiscard]] SourceInfo info() const override { return simulationInfo; }

    Result<FramePtr> next(const Inputs& inputs) override
    {
        if (m_newest) m_run.step(inputs);
        m_edited = false;
        keepNewest();
        return m_newest;
    }

    [[nodiscard]] FramePtr newest() const override { return m_newest; }
    [[nodiscard]] FrameRange held() const override { return {m_history.first(), m_history.last()}; }

    Result<FramePtr> at(FrameNumber number, const Progress& /*progress*/) override
    {
        return m_history.at(std::clamp(number, m_history.first(), m_history.last()));
    }

    Result<FramePtr> after(FrameNumber number, const Progress& progress) override { return at(number + 1, progress); }

    [[nodiscard]] std::optional<StoredFrame> newestStored() const override
    {
        return m_history.stored(m_history.last());
    }
    [[nodiscard]] std::size_t bytesUsed() const override { return m_history.bytesUsed(); }
    void setBudget(std::size_t bytes) override { m_history.setBudget(bytes); }

    void apply(Edit&& edit) override
    {
        m_run.apply(std::move(edit));
        m_edited = true;
    }

    void place(Key key, Vec2 corner) override
    {
        m_run.place(key, corner);
        m_edited = true;
    }

    bool showEdits() override
    {
        if (!std::exchange(m_edited, false)) return false;
        m_run.retest();
        keepNewest();
        return true;
    }

    [[nodiscard]] bool isReplaying() const override { return m_run.isReplaying(); }
    [[nodiscard]] std::optional<Level> asLevel() const override { return m_run.asLevel(); }

    bool resumeFrom(FrameNumber number, const Progress& progress) override
    {
        if (!m_run.resumeFrom(number, progress, frameBefore(number))) return false;
        keepNewest();
        m_edited = m_run.hasUntestedEdits();
        return true;
    }

    [[nodiscard]] FramePtr replayTo(FrameNumber number, const Progress& progress) const override
    {
        return m_run.replayTo(number, progress, frameBefore(number));
    }

private:
    [[nodiscard]] FramePtr frameBefore(FrameNumber number) const
    {
        return held().contains(number - 1) ? m_history.at(number - 1) : nullptr;
    }

    void keepNewest()
    {
        m_newest = m_run.frame();
        m_history.add(m_newest);
    }

    RecordedRun m_run;
    mutable History m_history;  ///< Reading it fills its cache.
    FramePtr m_newest;
    bool m_edited = false;
};

}  // namespace

std::unique_ptr<FrameStream> streamLevel(Level level, Detail detail)
{
    return std::make_unique<SimulationStream>(std::move(level), detail);
}

std::unique_ptr<FrameSource> openLevel(Level level, std::size_t budget, Progress searchProgress)
{
    return std::make_unique<SimulationSource>(std::move(level), budget, std::move(searchProgress));
}

}  // namespace broadscope
