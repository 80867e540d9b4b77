#pragma once

#include "core/broadphase/packed/pair_collector.h"

namespace broadscope::packed {

/// An older name of `PairCollector`, kept so that programs which use it still compile.
using Harvest = PairCollector;

}  // namespace broadscope::packed
