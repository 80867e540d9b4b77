#pragma once

#include "core/base/enum_names.h"
#include "core/base/limits.h"

#include <cstdint>

// One row for each broad-phase strategy. Add rows at the end, so that the enumerators keep their values. The columns:
//   1. its enumerator in `Strategy`;
//   2. its name in files and on the command line;
//   3. the function that makes it, which has the signature of `makeBroadPhase`;
//   4. the function that returns its `StrategyInspector`, or `defaultInspector` if it shows nothing of its insides;
//   5. the other fields of `StrategyInfo`.
// It is a macro because the engine and the debugger are separate libraries, and each expands only its own columns.
// clang-format off
#define BROADSCOPE_STRATEGIES(ROW) \
    ROW(Grid, "grid", makeGrid, gridInspector, .title = "Grid", \
        .summary = "Each object is tested against its own node and the eight around it.", .usesNodes = true) \
    ROW(Brute, "brute", makeBruteForce, bruteForceInspector, .title = "Brute force", \
        .summary = "Each object is tested against every other that the filters let through.", \
        .mostObjectsToTune = 10'000) \
    ROW(Sweep, "sweep", makeSortAndSweep, sweepInspector, .title = "Sweep", \
        .summary = "Objects are kept sorted along one axis, and those whose intervals overlap on it are tested.") \
    ROW(Box2dTree, "box2d-tree", refuseBox2dTree, treeInspector, .title = "Box2D tree", \
        .summary = "Box2D's dynamic tree of fat boxes. Each object goes down the branches that it touches.") \
    ROW(Packed, "packed", makePacked, packedInspector, .title = "Packed", \
        .summary = "The quickest for large levels: objects are sorted into rows, and compared eight at a time.", \
        .usesThreads = true) \
    ROW(Hash, "hash", makeSpatialHash, hashInspector, .title = "Spatial hash", \
        .summary = "Each object is filed in every cell that it touches, and is tested against the others there.", \
        .usesCells = true) \
    ROW(Quadtree, "quadtree", makeQuadtree, quadtreeInspector, .title = "Quadtree", \
        .summary = "A square that holds too many objects is split in four. Each object is tested in the squares it touches.")
// clang-format on

namespace broadscope {

#define BROADSCOPE_ROW(enumerator, ...) enumerator,
enum class Strategy : std::uint8_t { BROADSCOPE_STRATEGIES(BROADSCOPE_ROW) };
#undef BROADSCOPE_ROW

/// What menus, commands and the tuner need to know about a strategy.
struct StrategyInfo {
    Strategy strategy{};
    std::string_view name;
    std::string_view title;    ///< Its name in the window.
    std::string_view summary;  ///< One sentence on how it works.
    bool usesNodes = false;    ///< The node size and the PCL rung apply to it.
    bool usesThreads = false;  ///< The thread count applies to it.
    /// The tuner skips the strategy in levels with more objects than this, where it would take too long.
    std::size_t mostObjectsToTune = limits::objects;
    bool usesCells = false;  ///< The node size applies to it, but it has no PCLs.

    [[nodiscard]] constexpr bool hasCellSize() const { return usesNodes || usesCells; }
};

#define BROADSCOPE_ROW(enumerator, spelling, maker, inspector, ...)                                                    \
    StrategyInfo{.strategy = Strategy::enumerator, .name = (spelling), __VA_ARGS__},
inline constexpr std::array strategyTable{BROADSCOPE_STRATEGIES(BROADSCOPE_ROW)};
#undef BROADSCOPE_ROW

constexpr const StrategyInfo& strategyInfo(Strategy strategy)
{
    return strategyTable.at(static_cast<std::size_t>(strategy));
}

constexpr auto namesOf(Strategy /*tag*/)
{
    return namesOfRows(strategyTable);
}

}  // namespace broadscope
