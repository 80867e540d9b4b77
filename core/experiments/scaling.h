#pragma once

#include "core/experiments/trial.h"

namespace broadscope {

/// What one strategy costs as the number of objects grows.
struct ScalingCurve {
    struct Point {
        std::size_t objects = 0;
        double tests = 0;  ///< In a frame.
        double milliseconds = 0;
    };

    Strategy strategy{};
    std::vector<Point> points;
};

/// Runs each strategy on 125 to 32,000 small moving boxes, in a world that grows to stay equally crowded. A strategy
/// stops once a frame takes it a tenth of a second. Returns nothing if it is cancelled.
std::optional<std::vector<ScalingCurve>> measureScaling(const std::vector<Strategy>& strategies,
                                                        const Progress& progress);

}  // namespace broadscope
