#pragma once

#include "core/sources/frame_source.h"

#include <functional>
#include <memory>

namespace broadscope::ui {

/// Keeps another trace or level in step with the frame on show, so that it can be drawn as a ghost. It belongs to the
/// worker's thread.
class SecondRun {
public:
    /// Opens the run at its start. It is called again to reach a frame that a level's history has dropped.
    using Opener = std::function<std::unique_ptr<FrameSource>()>;

    explicit SecondRun(Opener open) : m_open(std::move(open)), m_source(m_open()) {}

    /// Returns the frame with this number. Returns null if there is none, or if it takes longer to reach than a frame
    /// of play lasts.
    FramePtr frameAt(FrameNumber number);

    /// Returns true if the last call to `frameAt` ran out of time, and another would get further.
    [[nodiscard]] bool isBehind() const { return m_isBehind; }

private:
    Opener m_open;
    std::unique_ptr<FrameSource> m_source;
    std::optional<FrameNumber> m_first;
    bool m_hasEnded = false;
    bool m_isBehind = false;
};

}  // namespace broadscope::ui
