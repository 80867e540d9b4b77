#pragma once

#include "core/level/edit.h"

#include <functional>

namespace broadscope {

enum class ProblemKind : std::uint8_t {
    Oversized,
    OutOfBounds,
    CrowdedNode,
    ThinWall,
    UnusedType,
    TooFastForBox2d,
    Pile
};

constexpr auto namesOf(ProblemKind /*tag*/)
{
    return nameList("oversized", "out-of-bounds", "crowded-node", "thin-wall", "unused-type", "too-fast-for-box2d",
                    "pile");
}

/// Returns a kind's heading, in a designer's words.
constexpr std::string_view titleOf(ProblemKind kind)
{
    return nameList("Large thing that moves", "Outside the world", "Crowded spot", "Bullets can pass through",
                    "Collides with nothing", "Too fast for the physics", "Objects in a pile")
        .at(static_cast<std::size_t>(kind));
}

/// Something that will be slow or go wrong in play, seen without playing.
struct Problem {
    ProblemKind kind = ProblemKind::Oversized;
    std::string message;        ///< What is wrong, and what to change.
    std::vector<Key> subjects;  ///< Objects and weapons.

    /// The name of the fix, or empty if there is no single right one. `fix` is valid only for the level that the
    /// problem was found in.
    std::string fixName;
    std::function<Edit(const Level&)> fix;
};

std::vector<Problem> findProblems(const Level& level);

}  // namespace broadscope
