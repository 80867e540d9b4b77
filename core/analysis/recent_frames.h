#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <deque>
#include <optional>

namespace broadscope {

/// The frame that is being audited, and as many of those just before it as the checks need. `back` counts frames from
/// it, which is itself 0.
class RecentFrames {
public:
    /// An object as one of the frames has it.
    struct Sighting {
        const Frame* frame = nullptr;
        Slot slot = 0;
    };

    /// Adds a frame. Unless it follows the last one directly, the others are forgotten.
    void add(FramePtr frame);

    [[nodiscard]] const Frame& now() const { return *m_frames.front(); }
    /// Returns null if that frame is not held.
    [[nodiscard]] const Frame* at(std::size_t back) const
    {
        return back < m_frames.size() ? m_frames[back].get() : nullptr;
    }

    /// Returns one of the newest frame's objects as it was, if it has been active on every frame since.
    [[nodiscard]] std::optional<Sighting> sightingOf(Slot slot, std::size_t back) const;

    /// Returns true if the object came to where it was on that frame along a path from the frame before.
    [[nodiscard]] bool hasPath(Slot slot, std::size_t back = 0) const;

    /// Returns how many frames have come in a row, up to and with the newest.
    [[nodiscard]] std::size_t runLength() const { return m_runLength; }

    /// Returns true if the game had been running before the first frame of this row, so that its pairs and events
    /// have a past that is not known.
    [[nodiscard]] bool joinedLate() const { return m_joinedLate; }

private:
    std::deque<FramePtr> m_frames;
    std::size_t m_runLength = 0;
    bool m_joinedLate = false;
};

}  // namespace broadscope
