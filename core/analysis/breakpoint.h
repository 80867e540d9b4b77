#pragma once

#include "core/analysis/finding.h"
#include "core/broadphase/work_counts.h"

#include <set>
#include <span>
#include <variant>

namespace broadscope {

enum class Counter : std::uint8_t { OverlapTests, Pairs, DirtyNodes, PclRebuilds, ObjectsCopied, LiveBullets };

constexpr auto namesOf(Counter /*tag*/)
{
    return nameList("overlap tests", "pairs", "dirty nodes", "PCL rebuilds", "objects copied", "live bullets");
}

Count valueOf(Counter counter, const Frame& frame);

/// A reason to pause.
struct Breakpoint {
    struct OnFinding {
        std::set<FindingKind> kinds;
        Severity least = Severity::Warning;  ///< Notes and grazes never trigger it.
    };

    struct OnPair {
        Key a{};  ///< A weapon stands for any of its bullets.
        Key b{};
    };

    struct OnTypes {
        std::string a;
        std::string b;
    };

    struct OnDirtyNode {
        NodeKey node;
    };

    struct OnCounter {
        Counter counter = Counter::OverlapTests;
        Count above = 0;
    };

    struct OnFullPool {};

    std::variant<std::monostate, OnFinding, OnPair, OnTypes, OnDirtyNode, OnCounter, OnFullPool> condition;
    std::string title;
    bool enabled = true;
};

struct BreakpointHit {
    std::string reason;
    std::vector<Identity> objects;
    std::optional<Finding> finding;
};

/// Returns the first breakpoint that this frame triggers. A condition that lasts triggers only as it begins, so that
/// play can go on past it.
std::optional<BreakpointHit> firstHit(std::span<const Breakpoint> breakpoints, const Frame& frame, const Frame& before,
                                      std::span<const Finding> newFindings);

/// As `firstHit`, but only for the breakpoints on findings. `frame` may be any frame of the run.
std::optional<BreakpointHit> firstHitByFindings(std::span<const Breakpoint> breakpoints, const Frame& frame,
                                                std::span<const Finding> newFindings);

}  // namespace broadscope
