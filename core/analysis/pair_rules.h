#pragma once

#include "core/frame/collision_rules.h"
#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <vector>

/// What a frame's rules say of two objects, wherever they are.
namespace broadscope {

/// Which rule keeps two objects from being a pair.
enum class Exclusion : std::uint8_t { None, Inactive, Matrix, SameBody, Off, Ignored, Group, Masks, BodyKinds };

/// Returns the first rule that applies, in the order of the enumerators.
Exclusion exclusionOf(const Frame& frame, Slot a, Slot b);

/// As `exclusionOf`, but only by the two objects' own keys: not by the matrix or the list of ignored pairs.
Exclusion exclusionBetween(const CollisionRules& rules, const CollisionRules::Object& one,
                           const CollisionRules::Object& other);

/// Returns true for an exclusion that can be a mistake in the game's set-up.
constexpr bool keepsApart(Exclusion exclusion)
{
    return exclusion >= Exclusion::Off;
}

/// Returns true if the engine must report two objects that overlap, given that no rule excludes them.
bool isOwed(const Frame& frame, Slot a, Slot b);

enum class Solidity : std::uint8_t {
    No,
    NoDynamicBody,  ///< They would be solid if one of their bodies were dynamic.
    Yes,
};

/// Returns whether a game's engine should push two objects apart.
Solidity solidityOf(const Frame& frame, Slot a, Slot b);

/// Returns true if a simulated object that is solid at all is so all over its shape. An outline is not, since it pairs
/// by its box, and neither is a one-way platform or a bullet.
bool isSolidAsDrawn(const Frame& frame, Slot slot);

/// Returns the objects of a game's pair that its events are meant for.
std::vector<Slot> listenersOf(const Frame& frame, Slot a, Slot b);

/// Returns true if a pair has listeners, and all are deaf.
bool goesUnheard(const Frame& frame, Slot a, Slot b);

}  // namespace broadscope
