// Frozen: never edit this file. See README.md.
#pragma once

#include "all_headers.h"

#include <cstdio>
#include <set>
#include <utility>

namespace frozen {

using namespace broadscope;

inline int failures = 0;

inline void report(bool holds, const char* condition, const char* file, int line)
{
    if (holds) return;
    ++failures;
    std::printf("%s:%d: failed: %s\n", file, line, condition);
}

#define CHECK(...) ::frozen::report(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

using SlotPairs = std::multiset<std::pair<Slot, Slot>>;

constexpr TypeId rock = typeAt(0);
constexpr TypeId shot = typeAt(1);

inline SlotPairs slotsOf(std::span<const Pair> pairs)
{
    SlotPairs slots;
    for (const Pair& pair : pairs) slots.insert(std::minmax(pair.a.slot, pair.b.slot));
    return slots;
}

/// Returns the overlapping pairs, found by testing every two objects.
inline SlotPairs expectedPairs(const ObjectStore& objects)
{
    SlotPairs slots;
    for (Slot a = 0; a < objects.slotCount(); ++a) {
        for (Slot b = a + 1; b < objects.slotCount(); ++b) {
            if (overlaps(objects.inSlot(a).box, objects.inSlot(b).box)) slots.emplace(a, b);
        }
    }
    return slots;
}

/// Adds 100 drifting rocks that collide with each other.
inline void addRocks(CollisionWorld& world)
{
    Random random(7);
    world.setInteraction({rock, rock}, true);
    for (int i = 0; i < 100; ++i) {
        world.objects().create({.type = rock,
                                .box = {random.between(0, 300), random.between(0, 300), 20, 20},
                                .velocity = {random.between(-90, 90), random.between(-90, 90)}});
    }
}

}  // namespace frozen
