#pragma once

#include "core/frame/identity.h"
#include "core/history/game_contents.h"
#include "core/history/trail.h"
#include "ui/state/state_fwd.h"

#include <span>
#include <vector>

/// What the window reads from the summary of a captured game.
namespace broadscope::ui {

/// Returns what the open game has sent so far. That is nothing for a level, or before the first frame.
GameContents contentsOf(Playback& playback);

/// Returns the trails that lead to the frame on show. Only a version 2 trace has any.
std::vector<Trail> trailsOf(Playback& playback, std::span<const Identity> selection);

}  // namespace broadscope::ui
