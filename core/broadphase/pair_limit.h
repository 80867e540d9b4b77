#pragma once

#include "core/objects/ids.h"

#include <stdexcept>

namespace broadscope {

/// Thrown by a search that passes the limit given to `CollisionWorld::setPairLimit`.
class TooManyPairs : public std::length_error {
public:
    explicit TooManyPairs(Slot lastFound)
        : std::length_error("broadscope: the search found more pairs than its limit"), slot(lastFound)
    {}

    Slot slot;  ///< An object in one of the last pairs found, and so very likely in the pile that caused them.
};

}  // namespace broadscope
