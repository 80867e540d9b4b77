#pragma once

#include "core/analysis/finding.h"

#include <map>
#include <tuple>

namespace broadscope {

/// A run's findings. It joins those that last into one, and holds back the kinds that mean nothing unless they do.
class FindingLog {
public:
    /// The log lists up to `mostOfAKind` findings of each kind, and only counts the rest. Notes and grazes have a
    /// limit of their own, so that they crowd nothing out.
    explicit FindingLog(std::size_t mostOfAKind = 100'000) : m_mostOfAKind(mostOfAKind) {}

    /// Adds the findings of the next frame, and returns those that are new.
    std::vector<Finding> add(std::vector<Finding> seen);

    /// Settles the severities that were waiting for what this frame shows.
    void settle(const Frame& frame);

    /// Forgets what was found from this frame on. Called before a frame is run or tested again.
    void forgetFrom(FrameNumber frame);

    /// Returns the findings in the order that they were confirmed.
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }
    [[nodiscard]] std::size_t unlisted() const { return m_unlisted.size(); }

private:
    struct Subject {
        FindingKind kind = FindingKind::Missed;
        NodeKey node;
        std::vector<Identity> objects;
        Severity severity = Severity::Error;
        std::string_view cause;

        friend bool operator<(const Subject& a, const Subject& b)
        {
            return std::tie(a.kind, a.node, a.objects, a.severity, a.cause) <
                   std::tie(b.kind, b.node, b.objects, b.severity, b.cause);
        }
    };

    /// A finding that may yet go on.
    struct Open {
        Finding finding;
        bool confirmed = false;
        std::optional<std::size_t> listedAt;
    };

    static Subject subjectOf(const Finding& finding);
    void list(Open& open);

    std::size_t m_mostOfAKind;
    std::vector<Finding> m_findings;
    std::vector<FrameNumber> m_unlisted;
    std::map<std::pair<FindingKind, bool>, std::size_t> m_counts;
    std::map<Subject, Open> m_open;
    FrameNumber m_lastTidied = 0;
    TypeSet m_typesSeenOn;
};

}  // namespace broadscope
