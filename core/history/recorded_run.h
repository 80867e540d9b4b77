#pragma once

#include "core/base/progress.h"
#include "core/frame/frame_fwd.h"
#include "core/sim/simulation.h"

namespace broadscope {

/// A simulation that remembers how it started and all that was done to it. Box2D cannot be snapshotted, so going back
/// to a past frame means replaying those.
///
/// A level that comes with a recording plays that first. Inputs are ignored until it ends, and an edit cuts it short.
class RecordedRun {
public:
    /// `searchProgress` is called during a long search for pairs, and can abandon it.
    explicit RecordedRun(Level level, Progress searchProgress = {});
    ~RecordedRun();
    RecordedRun(RecordedRun&& other) noexcept;
    RecordedRun& operator=(RecordedRun&& other) noexcept;

    [[nodiscard]] const FramePtr& frame() const;

    [[nodiscard]] bool isReplaying() const;

    /// Returns true if the last thing done was an edit that the frame does not show yet.
    [[nodiscard]] bool hasUntestedEdits() const;

    void step(const Inputs& inputs);
    void apply(Edit edit);
    void place(Key key, Vec2 corner);
    void retest();

    /// Makes a past frame the present, and forgets the frames after it. Edits made since are not lost: they are made
    /// again, there. Returns false, with nothing changed, if it was cancelled.
    ///
    /// `before` is the frame before that one, if it is at hand. The replay then need not record the earlier frames, and
    /// is many times quicker.
    bool resumeFrom(FrameNumber number, const Progress& progress, const FramePtr& before = nullptr);

    /// Makes a past frame again, with its log of pair tests. Returns null if cancelled.
    [[nodiscard]] FramePtr replayTo(FrameNumber number, const Progress& progress,
                                    const FramePtr& before = nullptr) const;

    /// Returns the level as it started, with a recording that replays the run so far.
    [[nodiscard]] Level asLevel() const;

private:
    struct Live;

    [[nodiscard]] Recording journalUpTo(FrameNumber number) const;
    [[nodiscard]] Level startingWith(Recording journal) const;
    [[nodiscard]] std::unique_ptr<Live> replay(FrameNumber number, const Progress& progress,
                                               const FramePtr& before) const;
    void takeOver();
    void catchUpWith(const Level& edited);
    void note(decltype(RecordedStep::action) action);

    Progress m_searchProgress;
    Recording m_journal;
    std::unique_ptr<Live> m_live;
    Inputs m_inputs;
};

/// Returns the level as the edits in its recording leave it, without the recording.
Level withRecordedEdits(Level level);

}  // namespace broadscope
