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

/// A run of boxes is read in steps of this many on any processor, so as many that overlap nothing must follow the last.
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
    /// Only those in `found` have any lane set. It may change them.
    virtual void take(Matches& matches, Bits found) = 0;
};

// Both return how many comparisons they made.

/// Compares each box with those after it that may overlap it. No box's left side is more than `disorder` to the left
/// of an earlier one's. A match's question is the earlier box.
Count compareWithin(const Columns& boxes, std::uint32_t count, float disorder, MatchSink& sink);

/// A match's question is the place of its run.
Count compareRuns(const Columns& boxes, std::span<const Run> runs, const Entry* queriers, MatchSink& sink);

/// The instruction set in use, such as "AVX2".
std::string_view vectorTarget();

}  // namespace broadscope::packed
