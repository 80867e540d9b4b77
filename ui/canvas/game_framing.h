#pragma once

#include "core/frame/frame_fwd.h"
#include "core/geometry/box.h"

#include <optional>

namespace broadscope::ui {

/// Returns the part of a captured game's frame that is worth showing, or nothing if it is empty. That leaves out the
/// far ends of a huge floor, and the few objects that are parked or have fallen far from the rest.
std::optional<Box> contentOf(const Frame& frame);

/// Returns the camera's magnification for a frame. It is 1 unless a game's objects are tiny, as they are when it
/// measures in metres and gives no `pixelsPerUnit`.
double magnificationFor(const Frame& frame);

}  // namespace broadscope::ui
