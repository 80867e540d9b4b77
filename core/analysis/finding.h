#pragma once

#include "core/frame/frame.h"

namespace broadscope {

/// Errors first.
enum class FindingKind : std::uint8_t {
    Missed,
    Ghost,
    Duplicate,
    StalePcl,
    StaleContact,
    DoubleFree,
    Leak,
    Tunnelled,
    RebuildStorm,
    PoolExhausted
};

constexpr auto namesOf(FindingKind /*tag*/)
{
    return nameList("missed", "ghost", "duplicate", "stale-pcl", "stale-contact", "double-free", "leak", "tunnelled",
                    "rebuild-storm", "pool-exhausted");
}

constexpr bool isError(FindingKind kind)
{
    return kind <= FindingKind::Leak;
}

constexpr bool isWrongPair(FindingKind kind)
{
    return kind <= FindingKind::Duplicate;
}

/// Something that the audit saw. One that lasts is one finding, described as it was on its first frame.
struct Finding {
    FindingKind kind = FindingKind::Missed;
    FrameNumber frame = 0;
    FrameNumber lastFrame = 0;
    std::vector<Identity> objects;  ///< In the order of their ids.
    std::vector<std::string> ids;
    std::string message;
    Vec2 where;
    std::optional<NodeKey> node;
    bool graze = false;  ///< Tunnelling that only clipped a corner or an edge.

    [[nodiscard]] bool isOn(FrameNumber number) const { return frame <= number && number <= lastFrame; }
};

/// "frame 3", or "frames 3 to 5".
inline std::string framesOf(const Finding& finding)
{
    const std::string first = std::to_string(finding.frame);
    return finding.lastFrame == finding.frame ? "frame " + first
                                              : "frames " + first + " to " + std::to_string(finding.lastFrame);
}

}  // namespace broadscope
