#pragma once

#include "core/geometry/box.h"

#include <span>
#include <vector>

namespace broadscope {

/// Finds the places where many boxes lie on top of each other, in far less time than it takes to list their pairs.
///
/// Returns each pile as indices into `boxes`, the largest pile first, and at most 64 of them. A pile has at least
/// `least` boxes. It is made of stacks that touch, and each stack is `leastInAStack` or more boxes that all overlap
/// each other.
std::vector<std::vector<std::size_t>> findPilesAmong(std::span<const Box> boxes, std::size_t least,
                                                     std::size_t leastInAStack);

}  // namespace broadscope
