#pragma once

#include "core/frame/frame_fwd.h"

#include <cstddef>
#include <span>
#include <vector>

namespace broadscope {

/// Returns a frame as its differences from another, with no loss. Against an empty frame, that is a keyframe. It leaves
/// out the context, which frames share, and the log of pair tests. The bytes are never saved, so they have no version.
std::vector<std::byte> packFrame(const Frame& frame, const Frame& base);

/// Restores a packed frame, apart from its context.
void unpackFrame(std::span<const std::byte> packed, const Frame& base, Frame& frame);

}  // namespace broadscope
