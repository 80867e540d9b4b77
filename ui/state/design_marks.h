#pragma once

#include "core/reach/cost_map.h"
#include "core/reach/jump_arc.h"

#include <memory>

namespace broadscope::ui {

/// What the designers' overlays draw.
struct DesignMarks {
    struct Footstep {
        FrameNumber frame = 0;
        Vec2 at;
        bool jumped = false;  ///< The player was put here, so no line leads to it.
    };

    std::shared_ptr<const Reach> reach;
    std::shared_ptr<const CostMap> costs;
    bool isStale = false;  ///< The level has changed since those two were found.
    std::vector<JumpArc> arcs;
    std::optional<Key> guessedPlayer;  ///< Set if its start is a guess.
    std::vector<Footstep> trail;
};

}  // namespace broadscope::ui
