#pragma once

#include "core/frame/frame.h"
#include "core/objects/type_matrix.h"

#include <bitset>

namespace broadscope {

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
    PoolExhausted,
    // Only a captured game can have these.
    BadBox,
    RepeatedId,
    UnknownId,
};

constexpr auto namesOf(FindingKind /*tag*/)
{
    return nameList("missed", "ghost", "duplicate", "stale-pcl", "stale-contact", "double-free", "leak", "tunnelled",
                    "rebuild-storm", "pool-exhausted", "bad-box", "repeated-id", "unknown-id");
}

constexpr bool isError(FindingKind kind)
{
    return kind <= FindingKind::Leak || kind >= FindingKind::BadBox;
}

/// Sorts the gravest first.
constexpr std::pair<bool, FindingKind> rankOf(FindingKind kind)
{
    return {!isError(kind), kind};
}

constexpr bool isWrongPair(FindingKind kind)
{
    return kind <= FindingKind::Duplicate;
}

/// What is notable about a captured game's pair, for `MissPatterns`.
struct PairTraits {
    static constexpr std::size_t most = 64;

    std::bitset<most> bits;
    TypePair cell;
};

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
    bool graze = false;                ///< Tunnelling that only clipped a corner or an edge.
    std::optional<PairTraits> traits;  ///< Of a captured game's miss.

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
