#pragma once

#include "tests/bench/peers/contender.h"

namespace broadscope::bench {

struct Track {
    SceneKind kind = SceneKind::Swarm;
    Twist twist = Twist::None;
    std::size_t objects = 0;
};

struct Timing {
    std::string settings;
    double ms = 0;  ///< A frame, on average.
    double slowestMs = 0;
    double trackingMs = 0;
    std::size_t pairs = 0;     ///< On the 30th frame.
    std::uint64_t digest = 0;  ///< Of the first 30 frames' pairs, whatever their order.
    std::optional<std::size_t> bytes;
};

/// Tries each of the entrant's settings briefly, and then times the best over 96 frames, after 10 to warm up. A slow
/// one stops after 30.
Timing race(const Entrant& entrant, const Track& track);

/// The better of an earlier run and a new one with the same settings.
Timing raceAgain(const Entrant& entrant, const Track& track, const Timing& before);

}  // namespace broadscope::bench
