#pragma once

#include "core/objects/ids.h"

#include <span>

namespace broadscope {

/// Detail for a debugger. A game leaves it out, and pays nothing for it.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;

    /// The strategy has caught up with what moved, and the questions are about to begin.
    virtual void filed() = 0;
    virtual void queryBegins(Slot querier) = 0;
    /// For the query that has just begun.
    virtual void pclRebuilt() = 0;
    virtual void overlapsTested(Slot querier, std::span<const Slot> others) = 0;
};

}  // namespace broadscope
