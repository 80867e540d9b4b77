#pragma once

#include "core/analysis/cause.h"
#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <span>

namespace broadscope {

/// Returns what to do about a cause, in the words of the frame's engine if that is one that is known.
///
/// `objects` are the two of the pair, with the one at fault first: the one that is off, deaf, too fast or stale, whose
/// mask refuses the other, or that was stopped by an inner edge. For `Removed` and `OtherPiece` there may be fewer.
std::string remedyFor(const Frame& frame, ProvenCause cause, std::span<const Slot> objects);

/// Returns the name and version of the engine that a frame was captured from. It is empty for the sandbox, and for a
/// game with collision code of its own.
std::string_view engineOf(const Frame& frame);

}  // namespace broadscope
