#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace broadscope {

/// Asks for huge pages once a list is large. Reading all over a list of small pages costs a page-table walk each time.
template <typename T>
struct HugePageAllocator {
    using value_type = T;

    HugePageAllocator() = default;
    template <typename Other>
    explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/)
    {}

    T* allocate(std::size_t count)
    {
        if (count * sizeof(T) < least) return std::allocator<T>().allocate(count);
        // A page is huge only if the list has all of it.
        const std::size_t bytes = (count * sizeof(T) + page - 1) / page * page;
        T* items = static_cast<T*>(::operator new (bytes, std::align_val_t{page}));
#if defined(MADV_HUGEPAGE)
        // Only advice: if it is refused, all is as it would have been.
        madvise(items, bytes, MADV_HUGEPAGE);
#endif
        return items;
    }

    void deallocate(T* items, std::size_t count)
    {
        if (count * sizeof(T) < least) return std::allocator<T>().deallocate(items, count);
        ::operator delete (items, std::align_val_t{page});
    }

    friend bool operator==(HugePageAllocator, HugePageAllocator) = default;

private:
    static constexpr std::size_t page = std::size_t{2} << 20U;
    static constexpr std::size_t least = page / 4;
};

/// A vector for a list that may have an item for every object or node, and is read in no particular order.
template <typename T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace broadscope
