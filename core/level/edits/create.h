#pragma once

#include "core/base/result.h"
#include "core/level/edit.h"

#include <span>

namespace broadscope {

/// An edit that adds things, and their keys.
struct Addition {
    Edit edit;
    std::vector<Key> keys;
};

/// Why the level cannot take this many more objects or pool slots, if it cannot.
std::optional<Diagnostic> objectLimitError(const Level& level, std::size_t more);

/// An empty level with the types and rules that a small platform game starts from.
Level starterLevel();

/// A ready-made choice of body and behaviour.
enum class Role : std::uint8_t { Automatic, Solid, Still, Crate, Walker, Flyer, Chaser, PlatformPlayer, TopDownPlayer };

/// What a new object of a type is like, but for its key, id and place. `Automatic` takes after the newest object of
/// that type, or if there is none goes by the type's name.
LevelObject newObject(const Level& level, TypeId type, Role role);

/// Copies of `model`, one in each box.
Result<Addition> addObjects(const Level& level, const LevelObject& model, std::span<const Box> boxes);

struct Scatter {
    std::size_t count = 50;
    float smallest = 8;
    float largest = 16;
    float slowest = 0;
    float fastest = 60;
    std::uint64_t seed = 1;
};

/// Squares inside the region, drifting in all directions. The same seed gives the same ones.
Result<Addition> scatterObjects(const Level& level, TypeId type, const Box& region, const Scatter& scatter);

/// A weapon that works at once, on an object or else standing at `at`. A player's fires on the key, the way it faces.
/// Unless the level has bullets already it gets a type for them, which meets everything but players.
Result<Addition> addWeapon(const Level& level, std::optional<Key> owner, Vec2 at);

}  // namespace broadscope
