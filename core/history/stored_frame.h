#pragma once

#include "core/frame/frame_fwd.h"

#include <cstddef>
#include <future>
#include <vector>

namespace broadscope {

struct FrameContext;

/// A frame as the history keeps it. Copies share their data, and any thread may unpack one.
struct StoredFrame {
    std::shared_future<std::vector<std::byte>> packed;  ///< A large frame is packed on another thread.
    std::shared_ptr<const FrameContext> context;
    bool isKey = false;

    /// Returns the frame, without its log of pair tests. `before` is the frame before it, which a keyframe does not
    /// need.
    [[nodiscard]] FramePtr unpack(const FramePtr& before) const;
};

}  // namespace broadscope
