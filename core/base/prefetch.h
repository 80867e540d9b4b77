#pragma once

#include <cstddef>
#include <cstdint>

namespace broadscope {

/// Asks the processor to start loading the item `ahead` places past `item`, which need not exist.
template <typename T>
void prefetch(const T* item, std::size_t ahead = 0)
{
    // As a number, because a pointer may not be moved past the end of its array.
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(item) + ahead * sizeof(T);
    __builtin_prefetch(reinterpret_cast<const T*>(address));  // NOLINT(performance-no-int-to-ptr)
    // Or GCC takes a function that only prefetches to have no effect, and drops the calls to it.
    asm volatile("");
}

}  // namespace broadscope
