#pragma once

#include "core/base/enum_names.h"
#include "core/sources/frame_source.h"

namespace broadscope {

/// Where two runs first part ways.
struct Difference {
    /// On one frame, they are compared in this order.
    enum class What : std::uint8_t { Objects, Position, Pairs, Events, Values };

    FrameNumber frame = 0;
    std::vector<std::string> objects;  ///< The ids of all that differ in this way, sorted.
    What what = What::Objects;
    std::string message;
};

constexpr auto namesOf(Difference::What /*tag*/)
{
    return nameList("objects", "position", "pairs", "events", "values");
}

struct DiffOptions {
    /// The last frame to compare. Without it, that is the end of the longer recording, or frame 600 for two levels.
    std::optional<FrameNumber> last;
    /// Places that are no further apart than this, in the first run's own units, count as the same.
    float tolerance = 0;
};

/// Compares two frames of full detail by their objects' ids.
std::optional<Difference> differenceBetween(const Frame& a, const Frame& b, float tolerance = 0);

/// Compares the frames that have the same number in both runs. A recording that ends before another differs from it
/// there. Returns nothing if they are the same, or if `progress` cancels. It is an error if they share no frame.
Result<std::optional<Difference>> firstDifference(FrameStream& a, FrameStream& b, const DiffOptions& options,
                                                  const Progress& progress);

}  // namespace broadscope
