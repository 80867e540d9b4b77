#include "core/history/recorded_run.h"

#include "core/sim/frame_recorder.h"

#include <utility>

namespace broadscope {

struct RecordedRun::Live {
    Live(Level level, const Progress& searchProgress, bool records)
        : recorder(Detail::Full, searchProgress),
          simulation(std::move(level), records ? &recorder : nullptr, Simulation::Start::Remembered)
    {}

    FrameRecorder recorder;
    Simulation simulation;
};

RecordedRun::RecordedRun(Level level, Progress searchProgress)
    : m_searchProgress(std::move(searchProgress)), m_journal(level.recording),
      m_live(std::make_unique<Live>(std::move(level), m_searchProgress, true))
{}

RecordedRun::~RecordedRun() = default;
RecordedRun::RecordedRun(RecordedRun&& other) noexcept = default;
RecordedRun& RecordedRun::operator=(RecordedRun&& other) noexcept = default;

const FramePtr& RecordedRun::frame() const
{
    return m_live->recorder.frame();
}

bool RecordedRun::isReplaying() const
{
    return m_live->simulation.isReplaying();
}

Level RecordedRun::asLevel() const
{
    return startingWith(journalUpTo(frame()->number));
}

bool RecordedRun::hasUntestedEdits() const
{
    return !m_journal.empty() && m_journal.back().after == frame()->number &&
           std::holds_alternative<std::shared_ptr<const Edit>>(m_journal.back().action);
}

void RecordedRun::step(const Inputs& inputs)
{
    if (m_live->simulation.isReplaying()) return m_live->simulation.step();
    if (inputs != m_inputs) note(m_inputs = inputs);
    m_live->simulation.step(inputs);
}

void RecordedRun::apply(Edit edit)
{
    takeOver();
    note(std::make_shared<const Edit>(edit));
    m_live->simulation.apply(std::move(edit));
}

void RecordedRun::place(Key key, Vec2 corner)
{
    takeOver();
    note(RecordedStep::Place{key, corner});
    m_live->simulation.place(key, corner);
}

void RecordedRun::retest()
{
    takeOver();
    note(RecordedStep::Retest{});
    m_live->simulation.retest();
}

bool RecordedRun::resumeFrom(FrameNumber number, const Progress& progress, const FramePtr& before)
{
    std::unique_ptr<Live> earlier = replay(number, progress, before);
    if (!earlier) return false;
    const Level edited = withRecordedEdits(startingWith(m_journal));
    m_live = std::move(earlier);
    m_journal = journalUpTo(number);
    m_inputs = {};
    catchUpWith(edited);
    return true;
}

FramePtr RecordedRun::replayTo(FrameNumber number, const Progress& progress, const FramePtr& before) const
{
    const std::unique_ptr<Live> earlier = replay(number, progress, before);
    return earlier ? earlier->recorder.frame() : nullptr;
}

/// Returns the journal up to a frame. It ends by releasing the keys, which also marks its length.
Recording RecordedRun::journalUpTo(FrameNumber number) const
{
    Recording journal = m_journal;
    std::erase_if(journal, [number](const RecordedStep& step) { return step.after > number; });
    journal.push_back({number, Inputs{}});
    return journal;
}

Level RecordedRun::startingWith(Recording journal) const
{
    Level level = m_live->simulation.levelAtStart();
    level.recording = std::move(journal);
    return level;
}

std::unique_ptr<RecordedRun::Live> RecordedRun::replay(FrameNumber number, const Progress& progress,
                                                       const FramePtr& before) const
{
    // A frame depends on the frame before, and on the pushes since that one's search. So the recorder joins in two
    // steps from the end, and is then given the frame before as it really was.
    const bool skips = before && number >= 2;
    auto live = std::make_unique<Live>(startingWith(journalUpTo(number)), m_searchProgress, !skips);
    for (FrameNumber done = 0; done < number; ++done) {
        if (!progress(static_cast<double>(done) / static_cast<double>(number))) return nullptr;
        if (skips && done == number - 2) live->simulation.setObserver(&live->recorder);
        if (skips && done == number - 1) live->recorder.continueFrom(before);
        live->simulation.step();
    }
    return live;
}

/// Stops replaying a saved run, and applies its remaining edits. The user edits the level as the whole recording leaves
/// it, so the simulation must match that first.
void RecordedRun::takeOver()
{
    if (!m_live->simulation.isReplaying()) return;
    const Level edited = withRecordedEdits(startingWith(m_journal));
    m_live->simulation.stopReplaying();
    m_journal = journalUpTo(frame()->number);
    catchUpWith(edited);
}

void RecordedRun::catchUpWith(const Level& edited)
{
    Edit difference = differenceBetween(m_live->simulation.state().level, edited);
    if (difference.setup || !difference.objects.empty()) apply(std::move(difference));
}

void RecordedRun::note(decltype(RecordedStep::action) action)
{
    m_journal.push_back({frame()->number, std::move(action)});
}

Level withRecordedEdits(Level level)
{
    for (const RecordedStep& step : std::exchange(level.recording, {})) {
        if (const auto* recorded = std::get_if<std::shared_ptr<const Edit>>(&step.action)) {
            Edit edit = **recorded;
            swapInto(level, edit);
        }
    }
    return level;
}

}  // namespace broadscope
