#pragma once

#include <cstddef>
#include <cstdint>

namespace broadscope {

/// Names an object or a weapon for as long as its level is open, through renames, deletion and undo. Never saved.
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
