#pragma once

#include "core/base/bits.h"
#include "core/broadphase/packed/candidate_keys.h"
#include "core/broadphase/packed/entry.h"

/// The two loops of `FatBoxes` that run on every frame. Each takes up to 64 items, and compares a box's four sides in
/// one vector instruction. Both read up to 64 items past the last, to prefetch for them.
namespace broadscope::packed {

struct FatBoxCheck {
    Bits escaped = 0;
    bool allMoved = true;
};

/// Copies each entry's object's box to `bounds[slot]`. An object has escaped if that is not within the entry's bounds,
/// or if it is inactive, or has another type or life.
FatBoxCheck checkFatBoxes(std::span<const Entry> fat, const Object* objects, Bounds* bounds);

/// Returns which of the candidates overlap. `bounds` goes by slot.
Bits overlapsAmong(std::span<const CandidateKey> candidates, KeyFormat format, const Bounds* bounds);

}  // namespace broadscope::packed
