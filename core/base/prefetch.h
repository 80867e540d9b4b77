#pragma once

#include <cstddef>
#include <cstdint>

namespace broadscope {

/// Asks the processor to start loading the item `ahead` places past `item`, which need not exist.
template <typename T>
void prefetch(const T* item, std::size_t ahead = 0)
{
    // As a number, because a pointer may not be moved past the end of its array.
    __builtin_prefetch(reinterpret_cast<const T*>(reinterpret_cast<std::uintptr_t>(item) +
                                                  ahead * sizeof(T)));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace broadscope
