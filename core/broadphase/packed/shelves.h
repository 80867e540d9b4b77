#pragma once

#include "core/broadphase/packed/sorted_rows.h"

namespace broadscope::packed {

/// An older name of `SortedRows`, kept so that programs which use it still compile.
using Shelves = SortedRows;

}  // namespace broadscope::packed
