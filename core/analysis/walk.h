#pragma once

#include "core/frame/frame_fwd.h"
#include "core/frame/pair_test_log.h"
#include "core/frame/phase.h"

#include <string>

namespace broadscope {

/// One stop on a walk through a frame: a phase, or within finding pairs, one query or one of its tests.
struct WalkStop {
    Phase phase = Phase::Inputs;
    std::optional<PairTestLog::Entry> entry;

    friend bool operator==(const WalkStop&, const WalkStop&) = default;
};

/// Returns the stops in the order that they happened. A frame without a log of pair tests has only its phases.
std::vector<WalkStop> walkThrough(const Frame& frame);

/// Returns a line that says what happened at the stop, with the frame's figures.
std::string describe(const Frame& frame, const WalkStop& stop);

}  // namespace broadscope
