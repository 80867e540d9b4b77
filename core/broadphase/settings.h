#pragma once

#include "core/base/enum_names.h"
#include "core/broadphase/strategy_table.h"

#include <cstdint>

namespace broadscope {

/// How potential collision lists (PCLs) are kept. Each rung keeps the savings of those before it.
enum class PclRung : std::uint8_t {
    Uncached,  ///< Every curious object builds its own, from copies of the nodes' lists.
    PerNode,   ///< One for each root node, each frame.
    Dirty,     ///< Kept until one of its nodes is dirtied.
    NoCopy,    ///< Nodes lend their lists.
    Linked,    ///< Only links to the nodes' lists.
};

constexpr auto namesOf(PclRung /*tag*/)
{
    return nameList("uncached", "per-node", "dirty", "no-copy", "linked");
}

/// Ways to dismiss objects before their boxes are tested. With one off, its check comes after the test instead.
struct Filters {
    bool active = true;
    bool activeFirst = true;  ///< Saves nothing unless `active` is on too.
    bool moving = true;
    bool matrix = true;

    friend constexpr bool operator==(const Filters&, const Filters&) = default;
};

/// These change the work done, never the pairs found.
struct BroadPhaseSettings {
    Strategy strategy = Strategy::Grid;
    float cellSize = 64;
    PclRung pcl = PclRung::NoCopy;
    Filters filters;
    std::uint32_t threads = 1;  ///< Only `packed` uses more than one.
    /// Lets `packed` keep candidates between frames. That is quicker on the whole, but makes some frames slower.
    bool fatBoxes = true;

    friend constexpr bool operator==(const BroadPhaseSettings&, const BroadPhaseSettings&) = default;
};

}  // namespace broadscope
