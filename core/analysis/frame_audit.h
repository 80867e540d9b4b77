#pragma once

#include "core/analysis/expectations.h"
#include "core/analysis/finding.h"
#include "core/analysis/recent_frames.h"
#include "core/analysis/unreported_pairs.h"
#include "core/frame/frame.h"

#include <any>
#include <typeindex>

namespace broadscope {

/// What a check is given: one frame with those just before it, and the means to report findings of its own kind.
class FrameAudit {
public:
    explicit FrameAudit(Expectations expected) : m_expected(std::move(expected)) {}

    [[nodiscard]] const Frame& frame() const { return m_recent.now(); }
    [[nodiscard]] const RecentFrames& recent() const { return m_recent; }
    [[nodiscard]] bool expectsAny() const { return !m_expected.empty(); }
    [[nodiscard]] bool expects(Slot a, Slot b) const { return isExpected(frame(), a, b, m_expected); }

    /// Returns the pairs that the oracle finds and the frame lacks. They are worked out once, for all checks.
    [[nodiscard]] const UnreportedPairs& unreported() { return tracked<UnreportedPairTracker>().found(); }

    /// Returns an object that lasts for as long as the frames come in a row. There is one of each type.
    template <typename Memory>
    [[nodiscard]] Memory& memory()
    {
        std::any& held = m_memories[typeid(Memory)];
        return held.has_value() ? std::any_cast<Memory&>(held) : held.emplace<Memory>();
    }

    /// As `memory`, for what several checks share. Its `update(FrameAudit&)` is called once for each frame.
    template <typename Tracker>
    [[nodiscard]] const Tracker& tracked()
    {
        auto& [tracker, updatedAt] = memory<std::pair<Tracker, std::size_t>>();
        if (std::exchange(updatedAt, m_recent.runLength()) != m_recent.runLength()) tracker.update(*this);
        return tracker;
    }

    /// Returns a finding of this frame, which has not been reported yet.
    [[nodiscard]] Finding describe(std::vector<Identity> objects, Vec2 where, std::string message) const;
    [[nodiscard]] Finding describeObject(Slot slot, std::string message) const;
    /// Its message is the two objects' names, followed by `predicate`.
    [[nodiscard]] Finding describePair(Slot a, Slot b, const std::string& predicate) const;

    /// Reports a finding as one of the kind that is being looked for.
    Finding& report(Finding finding);

    Finding& report(std::vector<Identity> objects, Vec2 where, std::string message)
    {
        return report(describe(std::move(objects), where, std::move(message)));
    }

    Finding& reportPair(Slot a, Slot b, const std::string& predicate) { return report(describePair(a, b, predicate)); }

    /// Reports the flaws of this kind that were noticed while a captured game's frame was being read.
    void reportFlaws(GameSnapshot::Flaw::Kind kind);

private:
    friend class Auditor;

    Expectations m_expected;
    RecentFrames m_recent;
    std::map<std::type_index, std::any> m_memories;
    FindingKind m_kind{};
    std::vector<Finding> m_findings;
};

}  // namespace broadscope
