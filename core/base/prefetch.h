#pragma once

#include <cstddef>
#include <cstdint>

#if !defined(__GNUC__) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace broadscope {

/// From about this many objects on, their arrays outgrow the processor's cache, and the order of visits matters.
constexpr std::size_t objectsThatFillTheCache = 8192;

/// Asks the processor to start loading the item `ahead` places past `item`, which need not exist.
template <typename T>
void prefetch(const T* item, std::size_t ahead = 0)
{
    // As a number, because a pointer may not be moved past the end of its array.
    [[maybe_unused]] const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(item) + ahead * sizeof(T);
#if defined(__GNUC__)
    __builtin_prefetch(reinterpret_cast<const T*>(address));  // NOLINT(performance-no-int-to-ptr)
    // Or GCC takes a function that only prefetches to have no effect, and drops the calls to it.
    asm volatile("");
#elif defined(_M_X64)
    _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace broadscope
