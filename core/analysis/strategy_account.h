#pragma once

#include "core/frame/frame.h"

namespace broadscope {

/// A strategy's own part in an explanation: whether it put two objects near each other, and then whether it offered
/// one to the other.
struct StrategyAccount {
    struct Step {
        bool passed = true;
        std::string title;
        std::string figures;
    };

    Step near;
    Step candidate;
    std::string cause;   ///< If either step failed.
    std::string remedy;  ///< Supposing that they are a pair.
    std::optional<FrameNumber> causeFrame;
};

/// For two active, interacting objects of which at least one went looking.
StrategyAccount accountFor(const Frame& frame, Slot a, Slot b, bool reported);

/// The grid's, which has most to tell.
StrategyAccount gridAccount(const Frame& frame, Slot querier, Slot other, bool reported);

}  // namespace broadscope
