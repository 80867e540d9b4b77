#pragma once

#include <memory>

namespace broadscope {

// Headers that only pass frames along include this instead of frame.h, which keeps rebuilds short.
struct Frame;
struct FrameObject;

using FramePtr = std::shared_ptr<const Frame>;

}  // namespace broadscope
