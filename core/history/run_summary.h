#pragma once

#include "core/analysis/breakpoint.h"
#include "core/analysis/finding_log.h"
#include "core/analysis/miss_patterns.h"
#include "core/frame/frame_range.h"
#include "core/frame/phase.h"
#include "core/frame/pool_snapshot.h"
#include "core/history/event_log.h"
#include "core/history/game_contents.h"
#include "core/history/object_tracks.h"

#include <deque>
#include <limits>
#include <map>

namespace broadscope {

/// What is kept of a whole run, for the timeline and the lists: a few figures for each frame, the bullets' lives, and
/// the findings.
class RunSummary {
public:
    struct Sample {
        float rebuilds = 0;
        float hitRate = 0;  ///< Percent.
        float tests = 0;
        float pairs = 0;
        float liveBullets = 0;
        PhaseMicroseconds times{};  ///< For a captured game, its first timings in their order.
        float objects = 0;
        bool hasErrors = false;  ///< Even if the log has no room to list them.

        static Sample of(const Frame& frame);
        void raiseTo(const Sample& other);
    };

    struct Life {
        Identity bullet;
        PoolSlot place = 0;
        FrameNumber born = 0;
        std::optional<FrameNumber> died;
        std::optional<Retirement> why;  ///< Nothing if it is live, or was simply lost when its slot was taken.
        std::vector<Identity> contacts;
        std::optional<Identity> object;  ///< What a captured game calls it.
        bool untold = false;             ///< It ended in frames that the game dropped, or with the game.
    };

    struct Note {
        FrameNumber frame = 0;
        std::string text;
    };

    /// Adds the next frame, or replaces a frame and drops all after it. `seen` is empty if the frame was not audited.
    /// Returns the findings that are new.
    std::vector<Finding> add(const Frame& frame, std::optional<std::vector<Finding>> seen);

    /// Adds a frame as `add` does, whose findings will come later. It must be a simulated frame.
    void addAwaitingAudit(const Frame& frame);
    /// Adds the findings of the first frame that awaits them. Returns those that are new.
    std::vector<Finding> addLateFindings(std::vector<Finding> seen);
    /// Counts the frames that await their findings as not checked.
    void stopAwaitingAudit();

    /// Forgets the figures of older frames. Their findings stay, though the frames can no longer be shown.
    void forgetBefore(FrameNumber first);

    [[nodiscard]] bool empty() const { return m_samples.empty(); }
    [[nodiscard]] FrameRange range() const { return {m_first, m_last}; }

    /// Returns how many frames share a sample, which holds their peaks. Only a long trace needs more than one.
    [[nodiscard]] FrameNumber stride() const { return m_stride; }
    [[nodiscard]] const Sample& operator[](FrameNumber number) const
    {
        return m_samples[static_cast<std::size_t>((number - m_first) / m_stride)];
    }

    /// Returns the lives of a weapon's bullets, in the order that they were fired.
    [[nodiscard]] const std::deque<Life>& livesOf(Key weapon) const;

    [[nodiscard]] const FindingLog& log() const { return m_log; }
    [[nodiscard]] const std::vector<FrameRange>& unchecked() const { return m_unchecked; }
    /// Returns the newest frames, if the audit has yet to reach them.
    [[nodiscard]] std::optional<FrameRange> awaitingAudit() const
    {
        return m_awaitingFrom ? std::optional(FrameRange{*m_awaitingFrom, m_last}) : std::nullopt;
    }

    // For a captured game. The lists stop growing at some thousands.
    [[nodiscard]] const std::vector<FrameRange>& gaps() const { return m_gaps; }
    [[nodiscard]] FrameNumber framesDropped() const { return m_framesDropped; }
    [[nodiscard]] const std::vector<Note>& notes() const { return m_notes; }
    [[nodiscard]] const MissPatterns& patterns() const { return m_patterns; }
    [[nodiscard]] const GameContents& contents() const { return m_contents; }

    // For a version 2 trace.
    [[nodiscard]] const EventLog& events() const { return m_events; }
    [[nodiscard]] const ObjectTracks& tracks() const { return m_tracks; }

private:
    struct Lanes {
        std::deque<Life> lives;
        std::map<PoolSlot, std::uint32_t> shotInPlace;

        FrameNumber runBegan = 0;  ///< A game that starts again numbers its bullets anew.

        Life* find(std::uint32_t shot);
        /// Ends the life of a bullet that has vanished without being retired.
        void end(std::uint32_t shot, FrameNumber frame, bool untold);
    };

    void forgetFrom(FrameNumber number);
    void addUnchecked(FrameRange frames);
    void addSample(const Frame& frame);
    void addLives(const Frame& frame);
    void addGame(const Frame& frame);

    FrameNumber m_first = 0;
    FrameNumber m_last = -1;
    FrameNumber m_stride = 1;
    std::deque<Sample> m_samples;
    std::map<Key, Lanes> m_lanes;
    std::deque<Life> m_noLives;
    FindingLog m_log{500};
    std::vector<FrameRange> m_unchecked;
    std::optional<FrameNumber> m_awaitingFrom;
    std::vector<FrameRange> m_gaps;
    FrameNumber m_framesDropped = 0;
    std::vector<Note> m_notes;
    MissPatterns m_patterns;
    GameContents m_contents;
    EventLog m_events;
    ObjectTracks m_tracks;
};

}  // namespace broadscope
