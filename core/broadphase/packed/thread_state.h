#pragma once

#include "core/broadphase/packed/sorted_rows.h"

namespace broadscope::packed {

/// What one thread writes, apart from the others so that they share no cache line.
struct alignas(128) ThreadState {
    Scratch scratch;
    PairCollector collector;
};

}  // namespace broadscope::packed
