#pragma once

#include "core/objects/ids.h"

namespace broadscope {

/// Detail for a debugger. A game leaves it out, and pays nothing for it.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;

    virtual void overlapTested(Slot asker, Slot other) = 0;
};

}  // namespace broadscope
