#pragma once

#include "core/frame/frame_fwd.h"

namespace broadscope {

/// Says which optional things a captured game has sent on any frame so far. The window offers only what shows them.
struct GameContents {
    bool nodes = false;
    bool pcls = false;
    bool pools = false;
    bool timings = false;
    bool engine = false;  ///< A frame of a version 2 trace, which gives the event log and the trails.
    bool queries = false;
    bool marks = false;
    bool sprites = false;
    bool ownBounds = false;
    bool numbers = false;  ///< A velocity or a value that can be plotted.

    void add(const Frame& frame);

    friend bool operator==(const GameContents&, const GameContents&) = default;
};

}  // namespace broadscope
