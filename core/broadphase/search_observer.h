#pragma once

#include "core/objects/ids.h"

#include <span>

namespace broadscope {

/// Tells a debugger what a search does. A game needs none, and then pays nothing for it.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;

    /// Called when the strategy has filed what moved, before the first query.
    virtual void filed() = 0;
    virtual void queryBegins(Slot querier) = 0;
    /// Called when the query that has just begun had to rebuild its PCL.
    virtual void pclRebuilt() = 0;
    virtual void overlapsTested(Slot querier, std::span<const Slot> others) = 0;
    /// Called when the narrow phase finds that a candidate's shapes are no pair. The lower slot comes first.
    virtual void candidateRejected(Slot /*a*/, Slot /*b*/) {}
};

}  // namespace broadscope
