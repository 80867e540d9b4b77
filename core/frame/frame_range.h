#pragma once

#include "core/base/time.h"

#include <limits>

namespace broadscope {

struct FrameRange {
    FrameNumber first = 0;
    FrameNumber last = 0;

    [[nodiscard]] bool contains(FrameNumber number) const { return first <= number && number <= last; }

    friend bool operator==(const FrameRange&, const FrameRange&) = default;
};

constexpr FrameRange allFrames{0, std::numeric_limits<FrameNumber>::max()};

}  // namespace broadscope
