// Frozen: never edit this file. See README.md.
#pragma once

#include "check.h"

#include <set>

namespace frozen {

inline void checkGrid()
{
    CollisionWorld world({}, {.cellSize = 32});
    world.setInteraction({rock, rock}, true);
    const ObjectId id = world.objects().create({rock, {40, 70, 8, 8}});
    world.findPairs();

    const auto& grid = dynamic_cast<const Grid&>(world.broadPhase());
    const NodeKey key = grid.layout().nodeAt({44, 74});
    CHECK(key == NodeKey{1, 2} && grid.layout().boxOf(key) == Box{32, 64, 32, 32});
    CHECK(grid.footprintOf(id.slot).contains(key) && grid.footprintOf(id.slot).size() == 1);
    CHECK(grid.dirtied().size() == 1 && grid.dirtied()[0] == key && grid.layout().neighbourhood(key).size() == 9);
    const NodeIndex node = grid.nodes().find(key).value();
    CHECK(grid.nodes().members(node)[0] == id.slot && grid.pcls().stateOf(node).builtIn == grid.pcls().search());
    CHECK(GridLayout::tierCount > 1 && GridLayout::mostNodesPerObject >= 4);

    SearchPolicy policy;
    Grid own({.cellSize = 32}, {}, policy);
    WorkCounts counts;
    world.objects().markAllChanged();
    own.file(world.scene(), counts);
    CHECK(own.nodes().entryCount() == 1 && own.layout() == grid.layout() && counts.dirtyNodes == 1);
}

inline void checkPclCache()
{
    const GridLayout layout(32, {});
    SearchPolicy policy;
    NodeTable nodes;
    PclCache pcls(layout, nodes, policy, PclRung::NoCopy);
    nodes.reserve(8);
    pcls.reserve(8);
    nodes.enter({0, 0}, 5);
    nodes.enter({1, 0}, 6);
    nodes.enter({9, 9}, 7);
    const NodeIndex root = nodes.find({0, 0}).value();
    CHECK(nodes.dirty().size() == 3 && nodes.keyOf(root) == NodeKey{} && root < nodes.indexLimit());
    int neighbours = 0;
    nodes.forEachIn(layout.neighbourhood({0, 0}), [&](NodeIndex /*node*/) { ++neighbours; });
    CHECK(neighbours == 2);

    WorkCounts counts;
    const auto search = [&] {
        pcls.beginSearch();
        pcls.request(root, counts);
        pcls.fetchAhead(root, root);
        std::set<Slot> members;
        pcls.forEachMember(root, [&](Slot slot) { members.insert(slot); });
        nodes.clearDirty();
        return members;
    };
    CHECK(search() == std::set<Slot>{5, 6} && counts.pclRebuilds == 1);
    CHECK(search() == std::set<Slot>{5, 6} && counts.pclRebuilds == 1 && counts.pclHits == 1);
    nodes.leave({1, 0}, 6);
    CHECK(search() == std::set<Slot>{5} && counts.pclRebuilds == 2);
    const PclCache::State& state = pcls.stateOf(root);
    CHECK(state.cached && state.askedIn == SearchNumber{pcls.search()});
}

}  // namespace frozen
