#pragma once

#include "core/analysis/finding.h"
#include "core/broadphase/work_counts.h"
#include "core/frame/game_snapshot.h"

#include <set>
#include <span>

namespace broadscope {

struct Setup;

struct LikelyCause {
    enum class Kind : std::uint8_t {
        Masks,
        SharedEdge,
        Seam,
        NegativeCoordinates,
        LargeObjects,
        Speed,
        Stillness,
        NodeBorders,
        UndeclaredTypes
    };

    Kind kind = Kind::Masks;
    std::string evidence;
    std::string remedy;

    /// Returns the cause as sentences, which begin like "Likely cause: speed."
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Cause asCause() const;
};

constexpr auto namesOf(LikelyCause::Kind /*tag*/)
{
    return nameList("masks that disagree", "shared edges", "the seam of the world", "negative coordinates",
                    "large objects", "speed", "still objects", "node borders", "types that are not meant to collide");
}

/// Returns what is notable about two objects of a captured game's frame.
PairTraits traitsOf(const Frame& frame, Slot a, Slot b);

/// A trace does not show a game's code, but its misses have a pattern: what they share, and the pairs found do not.
class MissPatterns {
public:
    /// Counts the traits of a captured frame's pairs, and of the misses that the audit saw on it.
    void add(const Frame& frame, std::span<const Finding> seen);

    /// Returns the trait of this miss that best tells all the misses so far from the pairs found, if any does.
    [[nodiscard]] std::optional<LikelyCause> causeOf(const PairTraits& miss) const;

private:
    struct Tally {
        Count pairs = 0;
        std::array<Count, PairTraits::most> with{};

        void add(const PairTraits& traits);
    };

    [[nodiscard]] double scoreOf(std::size_t trait) const;
    [[nodiscard]] LikelyCause describe(std::size_t trait) const;

    Tally m_missed;
    Tally m_found;  ///< A sample.
    /// For each trait, and last for any miss, up to two different pairs that have it. One pair is no pattern, however
    /// many frames it lasts.
    std::array<std::set<std::vector<Identity>>, PairTraits::most + 1> m_examples;
    TypeMatrix m_typesReported;
    std::shared_ptr<const Setup> m_setup;
    GameRules m_rules;
    bool m_allTypesInteract = false;
};

}  // namespace broadscope
