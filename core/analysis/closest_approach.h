#pragma once

#include "core/analysis/finding.h"

#include <set>
#include <span>

namespace broadscope {

/// Finds the frame and the two objects to look at, for the question "why did these two not collide?".
class ApproachFinder {
public:
    struct Approach {
        /// Why this one was chosen, from the least telling to the most.
        enum class Reason : std::uint8_t { Nearest, FirstReport, Finding };

        Reason reason = Reason::Nearest;
        FrameNumber frame = 0;
        std::string first;  ///< The id of an object that answers to the first word.
        std::string second;
    };

    /// Each word is a type, an id, a `name` or a `partOf` value.
    ApproachFinder(std::string first, std::string second) : m_words{std::move(first), std::move(second)} {}

    void add(const Frame& frame);

    /// Returns the gravest finding about two such objects, or else the first frame on which they were a pair, or else
    /// the frame on which they were nearest. Returns nothing if they were never in a frame together.
    [[nodiscard]] std::optional<Approach> best(std::span<const Finding> findings) const;

    /// Returns true if any object has answered to the first word (0) or to the second (1).
    [[nodiscard]] bool hasSeen(std::size_t word) const { return !m_seen.at(word).empty(); }

private:
    void measure(const Frame& frame, const std::vector<Slot>& firsts, std::vector<Slot> seconds);

    std::array<std::string, 2> m_words;
    std::array<std::set<Identity>, 2> m_seen;
    std::optional<Approach> m_best;
    double m_distance = 0;
};

}  // namespace broadscope
