#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"

namespace broadscope {

struct PoolAdvice {
    Key weapon{};
    std::string id;
    std::uint32_t capacity = 0;
    std::uint32_t needed = 0;  ///< The most bullets in flight at once, when none is refused.
    std::uint32_t recommended = 0;
    std::string reason;
};

/// Returns the advice and its reason, in two sentences or three.
std::string describe(const PoolAdvice& advice);

/// Returns advice on each pool's capacity, or nothing if cancelled. It runs the level with pools that grow, and with
/// the fire key held unless the level is a saved run.
std::optional<std::vector<PoolAdvice>> advisePools(Level level, FrameNumber last, const Progress& progress);

}  // namespace broadscope
