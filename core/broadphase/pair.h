#pragma once

#include "core/objects/ids.h"

#include <tuple>

namespace broadscope {

/// Two active objects whose types interact and whose shapes overlap. `a` has the lower slot.
struct Pair {
    ObjectId a;
    ObjectId b;
    bool inPassing = false;  ///< A swept pair that had parted again by the end of the step.

    /// Two pairs are equal if they have the same objects, however they were found.
    friend constexpr bool operator==(const Pair& x, const Pair& y) { return x.a == y.a && x.b == y.b; }
    friend constexpr auto operator<=>(const Pair& x, const Pair& y)
    {
        return std::tie(x.a, x.b) <=> std::tie(y.a, y.b);
    }
};

}  // namespace broadscope
