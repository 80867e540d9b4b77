#pragma once

#include "core/analysis/cause.h"
#include "core/analysis/finding_table.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "core/objects/type_matrix.h"

#include <bitset>
#include <tuple>

namespace broadscope {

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
    std::vector<std::string> types;    ///< The distinct types of its objects, sorted.
    std::optional<Cause> cause;
    std::optional<Severity> ownSeverity;  ///< Set if it is not the usual one for its kind.
    /// It becomes a note as soon as an object of one of these types is seen switched on. The game then has a pool of
    /// them, and keeps some switched off on purpose.
    std::vector<TypeId> excusedByTypes;
    std::string pairLabels;  ///< If it is of two of an engine's objects, their names as messages give them.

    [[nodiscard]] Severity severity() const { return ownSeverity.value_or(findingInfo(kind).severity); }
    [[nodiscard]] bool isError() const { return severity() == Severity::Error; }
    /// Returns true for a note or a graze. These are listed last, and stop nothing.
    [[nodiscard]] bool isHarmless() const { return graze || severity() == Severity::Note; }
    /// Returns a key that sorts the gravest findings first.
    [[nodiscard]] std::tuple<bool, Severity, FindingKind> rank() const { return {isHarmless(), severity(), kind}; }
    [[nodiscard]] bool isOn(FrameNumber number) const { return frame <= number && number <= lastFrame; }
};

/// Returns "frame 3", or "frames 3 to 5".
inline std::string framesOf(const Finding& finding)
{
    const std::string first = std::to_string(finding.frame);
    return finding.lastFrame == finding.frame ? "frame " + first
                                              : "frames " + first + " to " + std::to_string(finding.lastFrame);
}

}  // namespace broadscope
