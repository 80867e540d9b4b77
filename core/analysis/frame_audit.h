#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/unreported_pairs.h"
#include "core/frame/frame.h"

namespace broadscope {

/// What a check is given: one frame, and the means to report findings of its own kind on it.
class FrameAudit {
public:
    explicit FrameAudit(const Frame& frame) : m_frame(frame) {}

    [[nodiscard]] const Frame& frame() const { return m_frame; }

    /// Returns the pairs that the oracle finds and the frame lacks. They are worked out once, for all checks.
    [[nodiscard]] const UnreportedPairs& unreported();

    Finding& report(std::vector<Identity> objects, Vec2 where, std::string message);

    /// Reports a finding whose message is the two objects' names, followed by `predicate`.
    Finding& reportPair(Slot a, Slot b, const std::string& predicate);

    /// Reports the flaws of this kind that were noticed while a captured game's frame was being read.
    void reportFlaws(GameSnapshot::Flaw::Kind kind);

private:
    friend std::vector<Finding> audit(const Frame& frame);

    const Frame& m_frame;
    FindingKind m_kind{};
    std::optional<UnreportedPairs> m_unreported;
    std::vector<Finding> m_findings;
};

}  // namespace broadscope
