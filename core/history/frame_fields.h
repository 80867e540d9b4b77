#pragma once

#include "core/frame/frame.h"

#include <tuple>

/// The fields of each part of a frame, for the code that packs frames. Binding them all by name means that a field
/// added to one of these structs does not compile until it is added here.
namespace broadscope::packing {

template <typename Part, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Part>, Wanted>;

#define BROADSCOPE_FIELDS(Type, ...)                                                                                   \
    template <Is<Type> Part>                                                                                           \
    auto fieldsOf(Part& part)                                                                                          \
    {                                                                                                                  \
        auto& [__VA_ARGS__] = part;                                                                                    \
        return std::tie(__VA_ARGS__);                                                                                  \
    }

BROADSCOPE_FIELDS(Vec2, x, y)
BROADSCOPE_FIELDS(Box, x, y, width, height)
BROADSCOPE_FIELDS(Space, bounds, edges)
BROADSCOPE_FIELDS(Identity, key, shot)
BROADSCOPE_FIELDS(NodeKey, column, row, tier)
BROADSCOPE_FIELDS(FrameObject, identity, box, from, filedAt, tests, type, exists, active, moved, curious, pooled, group)
BROADSCOPE_FIELDS(FramePair, a, b, slotA, slotB, age, inPassing)
BROADSCOPE_FIELDS(WorkCounts, visited, active, moving, curious, tests, found, kept, dirty, rebuilds, hits, copied,
                  comparisons, refiled)
BROADSCOPE_FIELDS(Funnel, all, active, moving, interacting, tested, overlapping)
BROADSCOPE_FIELDS(PoolCounts, capacity, live, highWater, fired, refused, hit, offscreen, expired, recycled, created)
BROADSCOPE_FIELDS(PoolSnapshot::Place, bullet, slot, lives, live, object)
BROADSCOPE_FIELDS(PoolSnapshot::Birth, bullet, place, object)
BROADSCOPE_FIELDS(PoolSnapshot::Death, bullet, place, slot, age, why, contacts)
BROADSCOPE_FIELDS(PoolSnapshot, weapon, muzzle, counts, refusedNow, places, births, deaths)
BROADSCOPE_FIELDS(NodeChange, key, frame, kind, who, others)
BROADSCOPE_FIELDS(PclSnapshot, status, builtAt, cause, rebuilds, futileRebuilds, fingerprint, oddMembers)
BROADSCOPE_FIELDS(GridSnapshot::Node, key, members, change, pcl)
BROADSCOPE_FIELDS(GridSnapshot::DirtyMark, key, age, change)
BROADSCOPE_FIELDS(GridSnapshot, layout, nodes, dirty)
BROADSCOPE_FIELDS(SweepSnapshot, direction)
BROADSCOPE_FIELDS(TreeSnapshot::Node, box, parent, height, slot, placedAt)
BROADSCOPE_FIELDS(TreeSnapshot, nodes)
BROADSCOPE_FIELDS(PackedSnapshot, movingRowHeight, stillRowHeight)
BROADSCOPE_FIELDS(BodyOutline, corners, kind, awake)
BROADSCOPE_FIELDS(FrameState, number, view, pairs, ended, counts, pools, tallies, objects, funnel, cellTests, grid,
                  sweep, tree, packed, bodies)

#undef BROADSCOPE_FIELDS

/// Lists of these are sorted, and gain and lose items in the middle, so an item is compared with the one of its key.
inline NodeKey sortKeyOf(const GridSnapshot::Node& node)
{
    return node.key;
}

inline NodeKey sortKeyOf(const GridSnapshot::DirtyMark& mark)
{
    return mark.key;
}

inline std::pair<Slot, Slot> sortKeyOf(const FramePair& pair)
{
    return {pair.slotA, pair.slotB};
}

}  // namespace broadscope::packing
