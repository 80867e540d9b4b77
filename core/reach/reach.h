#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/level/edit.h"
#include "core/level/inputs.h"

namespace broadscope {

/// Keys that are held for some frames.
struct Press {
    Buttons buttons;
    std::uint16_t frames = 0;
};

/// The key presses that take a player somewhere from its start.
using Route = std::vector<Press>;

/// The first three are warnings. The rest are hints about the level's layout.
enum class ReachKind : std::uint8_t { Unreachable, Trap, FallsOut, StartInWall, NarrowGap, Snag };

constexpr auto namesOf(ReachKind /*tag*/)
{
    return nameList("unreachable", "trap", "falls-out", "start-in-wall", "narrow-gap", "snag");
}

/// Returns a kind's heading, in a designer's words.
constexpr std::string_view titleOf(ReachKind kind)
{
    return nameList("Out of reach", "No way back", "Falls out of the world", "Starts inside a wall",
                    "Gap just too narrow", "Seam that snags")
        .at(static_cast<std::size_t>(kind));
}

struct ReachFinding {
    ReachKind kind = ReachKind::Unreachable;
    std::vector<Key> objects;
    Vec2 where;
    std::string message;
    Route route;                 ///< Takes the player there, or as near as it gets. A hint has none.
    std::optional<Box> nearest;  ///< For what is out of reach: the player at its best try.
};

/// Where the player can be, in square cells.
struct ReachArea {
    enum class Cell : std::uint8_t { Unreached, Reached, Trapped };

    Vec2 origin;
    float side = 1;
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::vector<Cell> cells;

    /// Calls `visit(index)` for each cell whose middle is in the box.
    template <typename Visit>
    void forEachCellIn(const Box& box, Visit visit) const
    {
        const auto cellsBefore = [this](float distance, std::size_t count) {
            return static_cast<std::size_t>(std::clamp(std::round(distance / side), 0.0F, static_cast<float>(count)));
        };
        for (std::size_t row = cellsBefore(box.y - origin.y, rows); row < cellsBefore(box.bottom() - origin.y, rows);
             ++row) {
            const std::size_t end = cellsBefore(box.right() - origin.x, columns);
            for (std::size_t column = cellsBefore(box.x - origin.x, columns); column < end; ++column)
                visit(row * columns + column);
        }
    }

    /// Returns true if the player gets into the box or next to it.
    [[nodiscard]] bool comesNear(const Box& box) const
    {
        bool found = false;
        forEachCellIn(box.grownBy(side), [&](std::size_t index) { found = found || cells[index] != Cell::Unreached; });
        return found;
    }
};

/// Where a level's player can get to.
struct Reach {
    struct Reached {
        Key target{};
        Route route;
    };

    std::vector<Reached> reached;  ///< Each route has been played through.
    /// The targets of which neither can be said: something that moves may lead to them, or the search stopped early.
    std::vector<Key> undecided;
    std::vector<ReachFinding> findings;
    std::vector<ReachFinding> hints;
    ReachArea area;
    std::vector<std::string> notes;  ///< Sentences about what was assumed and left out.
    Edit stilling;                   ///< Stops or removes what the search took to be still or left out.
};

/// Finds where the level's first player can get to. It fails if there is no player, or if it is cancelled. The
/// targets are the pickups, doors and goals, and `alsoSought` if that is given.
Result<Reach> findReach(const Level& level, const Progress& progress = {}, std::optional<Key> alsoSought = {});

/// Returns a sentence such as "Pickups, doors and goals that the player can get to: 11 of 12."
std::string summaryOf(const Reach& reach);

}  // namespace broadscope
