#pragma once

#include "core/base/progress.h"
#include "core/level/level.h"
#include "core/reach/reach.h"

namespace broadscope {

/// Where in a level the most overlap tests happen.
struct CostMap {
    struct Place {
        Box box;
        std::uint64_t tests = 0;  ///< The most that one frame spends here, with the player here too.
    };

    std::vector<Place> places;  ///< The costliest comes first.
};

/// Returns sentences on the costliest place, and on how many are over the budget.
std::string summaryOf(const CostMap& costs, std::uint32_t budget);

/// Plays the level with no key pressed, and counts the tests that objects ask for in each square the size of a grid
/// node. Then it puts the player in each square that it can reach, and adds the tests that it asks for there. Returns
/// nothing if it is cancelled.
std::optional<CostMap> measureCosts(const Level& level, const ReachArea& area, const Progress& progress = {});

}  // namespace broadscope
