#pragma once

#include "core/base/result.h"
#include "core/level/edit.h"

#include <span>

namespace broadscope {

/// An edit that adds objects or weapons, and the keys of the new items.
struct Addition {
    Edit edit;
    std::vector<Key> keys;
};

/// Returns an error if this many more objects or pool slots would pass the object limit.
std::optional<Diagnostic> objectLimitError(const Level& level, std::size_t more);

/// Returns an empty level with the types and rules of a small platform game.
Level starterLevel();

/// A preset of body and behaviour for a new object.
enum class Role : std::uint8_t { Automatic, Solid, Still, Crate, Walker, Flyer, Chaser, PlatformPlayer, TopDownPlayer };

/// Returns a new object of a type, without a key or an id. `Role::Automatic` copies the newest object of
/// that type, or guesses from the type's name if there is none.
LevelObject newObject(const Level& level, TypeId type, Role role);

/// Returns an edit that adds a copy of `model` in each box.
Result<Addition> addObjects(const Level& level, const LevelObject& model, std::span<const Box> boxes);

/// Returns an edit that makes each piece of these objects' shapes an object of its own. The first piece keeps the id.
Result<Addition> splitShapes(const Level& level, std::span<const LevelObject> objects);

/// Removes a copy's link to the map that its original came from, because the map does not have the copy.
void forgetSource(LevelObject& object);

struct Scatter {
    std::size_t count = 50;
    float smallest = 8;
    float largest = 16;
    float slowest = 0;
    float fastest = 60;
    std::uint64_t seed = 1;
};

/// Returns an edit that fills a region with squares drifting in all directions. The same seed gives the same squares.
Result<Addition> scatterObjects(const Level& level, TypeId type, const Box& region, const Scatter& scatter);

/// Returns an edit that adds a working weapon, owned by an object or else standing at `at`. A player's weapon fires on
/// the fire key, in the direction that the player faces. The first weapon also adds a bullet type, which interacts with
/// everything but players.
Result<Addition> addWeapon(const Level& level, std::optional<Key> owner, Vec2 at);

}  // namespace broadscope
