#pragma once

#include <cstddef>
#include <cstdint>

namespace broadscope {

/// Identifies an object or a weapon while its level is open, across renaming, deletion and undo. Keys are never saved.
enum class Key : std::uint32_t {};

constexpr std::size_t indexOf(Key key)
{
    return static_cast<std::size_t>(key);
}

constexpr Key keyAt(std::size_t index)
{
    return static_cast<Key>(index);
}

}  // namespace broadscope
