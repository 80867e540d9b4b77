#pragma once

#include <functional>

namespace broadscope {

/// Called with how far some long work has got, from 0 to 1. Returning false cancels the work.
using Progress = std::function<bool(double)>;

}  // namespace broadscope
