#pragma once

#include "core/frame/frame_fwd.h"

#include <cstddef>
#include <span>
#include <vector>

namespace broadscope {

/// A frame as its differences from another, losslessly. Against an empty frame that is a keyframe.
/// It leaves out the context, which frames share, and the queries. It lives only in memory, so it has no version.
std::vector<std::byte> packFrame(const Frame& frame, const Frame& base);

/// Fills in all but the context.
void unpackFrame(std::span<const std::byte> packed, const Frame& base, Frame& frame);

}  // namespace broadscope
