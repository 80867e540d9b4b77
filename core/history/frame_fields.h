#pragma once

#include "core/frame/frame.h"
#include "core/inspectors/delta_coding.h"

#include <tuple>

namespace broadscope {

// The fields of each part of a frame, for the code that packs frames.

BROADSCOPE_FIELDS(Identity, key, shot)
BROADSCOPE_FIELDS(NodeKey, column, row, tier)
BROADSCOPE_FIELDS(FrameObject, identity, box, from, filedAt, tests, type, exists, active, moved, curious, pooled)
BROADSCOPE_FIELDS(FramePair, a, b, slotA, slotB, age, inPassing)
BROADSCOPE_FIELDS(RejectedCandidate, slotA, slotB)
BROADSCOPE_FIELDS(FramePose, now, before, hasShape)
BROADSCOPE_FIELDS(WorkCounts, visited, active, moving, curious, tests, found, kept, dirty, rebuilds, hits, copied,
                  comparisons, refiled)
BROADSCOPE_FIELDS(Funnel, all, active, moving, interacting, tested, overlapping)
BROADSCOPE_FIELDS(PoolCounts, capacity, live, highWater, fired, refused, hit, offscreen, expired, recycled, created)
BROADSCOPE_FIELDS(PoolSnapshot::Place, bullet, slot, lives, live, object)
BROADSCOPE_FIELDS(PoolSnapshot::Spawn, bullet, place, object)
BROADSCOPE_FIELDS(PoolSnapshot::Despawn, bullet, place, slot, age, why, contacts)
BROADSCOPE_FIELDS(PoolSnapshot, weapon, muzzle, counts, refusedNow, places, spawns, despawns, freeList)
BROADSCOPE_FIELDS(NodeChange, key, frame, kind, who, others)
BROADSCOPE_FIELDS(PclSnapshot, status, builtAt, cause, rebuilds, needlessRebuilds, fingerprint, listedMembers)
BROADSCOPE_FIELDS(GridSnapshot::Node, key, members, change, pcl)
BROADSCOPE_FIELDS(GridSnapshot::DirtyMark, key, age, change)
BROADSCOPE_FIELDS(GridSnapshot, layout, nodes, dirty)
BROADSCOPE_FIELDS(BodyOutline, corners, kind, awake)
BROADSCOPE_FIELDS(SolidContact, a, b, normal)
BROADSCOPE_FIELDS(FrameState, number, view, pairs, ended, rejected, counts, shapeTests, pools, tallies, objects, poses,
                  funnel, cellTests, grid, snapshot, bodies, pushes, order)

/// Returns the key by which a list of such items is sorted. These lists gain and lose items in the middle, so an item
/// is compared with the base's item of the same key.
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

inline RejectedCandidate sortKeyOf(const RejectedCandidate& candidate)
{
    return candidate;
}

}  // namespace broadscope
