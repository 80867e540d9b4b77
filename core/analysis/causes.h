#pragma once

#include "core/analysis/cause.h"
#include "core/analysis/pair_rules.h"

#include <optional>

/// The causes that a frame proves, each with its evidence and remedy. The audit and Why? both take them from here.
namespace broadscope {

/// Returns a cause with the remedy for the frame's engine. `objects` are as `remedyFor` takes them.
Cause provenCause(const Frame& frame, ProvenCause cause, const std::vector<Slot>& objects, std::string evidence);

/// `keepsApart(exclusion)` must be true.
Cause causeOfExclusion(const Frame& frame, Slot a, Slot b, Exclusion exclusion);

/// Returns why two objects that overlap were not reported, if the frame shows that. `proposedLate` says that they
/// became a candidate too recently for the narrow phase to be blamed.
std::optional<Cause> causeOfMiss(const Frame& frame, Slot a, Slot b, bool proposedLate = false);

/// The two must have passed through each other in this frame's step.
Cause causeOfTunnelling(const Frame& frame, Slot a, Slot b);

/// The pair must be one that `goesUnheard`.
Cause causeOfSilence(const Frame& frame, Slot a, Slot b);

/// Returns a sentence that says why the game marks an object as deaf. It must be so marked.
std::string describeDeafness(const Frame& frame, Slot slot);

/// Returns both objects' categories and masks, as a sentence. Both must have them.
std::string describeMasks(const Frame& frame, Slot a, Slot b);

}  // namespace broadscope
