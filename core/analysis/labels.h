#pragma once

#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <string>

/// How messages name a frame's objects and measure its distances.
namespace broadscope {

/// Returns an object's name or id in quotes. An engine's id that says nothing is given with its type: `coin "7"`.
std::string labelOf(const Frame& frame, Slot slot);

/// Returns a length with its unit, such as "12.5 px". For a version 2 trace it is in the game's own units.
std::string lengthText(const Frame& frame, double pixels);

/// Returns the set bits of a category or mask, with their layers' names: "0x6 (bits 1 and 2: player, coin)".
std::string bitsText(const Frame& frame, std::uint64_t bits);

}  // namespace broadscope
