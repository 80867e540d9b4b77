#pragma once

#include "core/base/thread_pool.h"

namespace broadscope {

/// An older name of `ThreadPool`, kept so that programs which use it still compile.
using Crew = ThreadPool;

}  // namespace broadscope
