#pragma once

#include "core/base/bits.h"
#include "core/broadphase/packed/entry.h"
#include "core/broadphase/work_counts.h"

#include <array>
#include <span>
#include <string_view>

/// The only code that uses vector instructions. It is compiled for several processors, and the best is chosen at run
/// time.
namespace broadscope::packed {

/// Boxes are read this many at a time on any processor, so the last box must be followed by as many that overlap
/// nothing.
constexpr std::uint32_t mostLanes = 8;

/// Boxes with each coordinate in an array of its own.
struct Columns {
    const float* left = nullptr;
    const float* top = nullptr;
    const float* right = nullptr;
    const float* bottom = nullptr;
};

/// Places in `Columns` to compare with a box.
struct Run {
    std::uint32_t asker = 0;  ///< The place of the querying entry.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t row = 0;
};

/// Bit i of `lanes` says that the box at `first + i` overlaps the one asked about.
/// It starts unset, because a buffer of them is made for every row.
struct Match {
    std::uint32_t question;
    std::uint32_t first;
    std::uint32_t lanes;
};

using Matches = std::array<Match, bitsAtOnce>;
class MatchSink {
public:
    virtual ~MatchSink() = default;
    /// Called with a batch of matches, which it may change. Only those whose bits are in `found` have any lane set.
    virtual void take(Matches& matches, Bits found) = 0;
};

// Both return how many comparisons they made.

/// Compares each box with the later ones that may overlap it. No box's left side may be more than `disorder` to the
/// left of an earlier one's. Each match's `question` is the place of the earlier box.
Count compareWithin(const Columns& boxes, std::uint32_t count, float disorder, MatchSink& sink);

/// Compares each run of boxes with the entry that queries it. Each match's `question` is the place of its run.
Count compareRuns(const Columns& boxes, std::span<const Run> runs, const Entry* queriers, MatchSink& sink);

/// Returns the instruction set in use, such as "AVX2".
std::string_view vectorTarget();

}  // namespace broadscope::packed
