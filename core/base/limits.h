#pragma once

#include <cstddef>

/// What a level may hold. Input past a limit is refused with a message that names it.
namespace broadscope::limits {

constexpr std::size_t objects = 2'000'000;
constexpr std::size_t types = 256;
constexpr float coordinate = 10'000'000;
constexpr float smallestNode = 1;
/// The engine reserves memory ahead for at most this many inactive slots, or a huge pool would take gigabytes.
constexpr std::size_t slotsReservedAhead = 250'000;
constexpr std::size_t threads = 64;
constexpr std::size_t nesting = 128;
constexpr std::size_t fileBytes = std::size_t{512} * 1024 * 1024;

}  // namespace broadscope::limits
