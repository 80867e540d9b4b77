#pragma once

#include "core/base/large_vector.h"
#include "core/base/prefetch.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace broadscope {

/// Many short lists in one buffer. With a vector each, some list would set a new record, and allocate, for ever;
/// here only the total matters. Any growth of a list may move all of them.
template <typename T>
class ListPool {
public:
    /// Reserves memory, so that nothing allocates while there are at most `lists` lists with `items` items between
    /// them.
    void reserve(std::size_t lists, std::size_t items)
    {
        m_lists.reserve(lists);
        m_items.reserve(roomFor(lists, items));
        m_spare.reserve(m_items.capacity());
    }

    /// Adds an empty list. Lists are numbered from 0 in the order added.
    void addList() { m_lists.emplace_back(); }

    [[nodiscard]] std::span<const T> operator[](std::size_t list) const
    {
        return {m_items.data() + m_lists[list].start, m_lists[list].size};
    }

    void fetchAhead(std::size_t later, std::size_t sooner) const
    {
        prefetch(&m_lists[later]);
        prefetch(m_items.data(), m_lists[sooner].start);
    }

    /// Makes a list this long, and returns its items for the caller to fill in.
    std::span<T> resize(std::size_t list, std::size_t size)
    {
        makeRoom(list, size);
        m_lists[list].size = static_cast<std::uint32_t>(size);
        return {m_items.data() + m_lists[list].start, size};
    }

    /// Appends to a list. `items` must not point into this pool.
    void append(std::size_t list, std::span<const T> items)
    {
        makeRoom(list, m_lists[list].size + items.size());
        Extent& extent = m_lists[list];
        std::ranges::copy(items, m_items.data() + extent.start + extent.size);
        extent.size += static_cast<std::uint32_t>(items.size());
    }

    /// Removes an item from a list, by moving the list's last item into its place.
    void remove(std::size_t list, const T& item)
    {
        Extent& extent = m_lists[list];
        const std::span<T> items(m_items.data() + extent.start, extent.size);
        const auto found = std::ranges::find(items, item);
        if (found == items.end()) return;
        *found = items.back();
        --extent.size;
    }

    void clear(std::size_t list) { m_lists[list].size = 0; }

    void makeRoom(std::size_t list, std::size_t size)
    {
        if (size <= m_lists[list].room) return;
        const std::size_t room = size + size / 2 + 1;
        if (m_items.size() + room > m_items.capacity()) compact(room);
        Extent& extent = m_lists[list];
        const std::size_t start = m_items.size();
        m_items.resize(start + room);
        std::copy_n(m_items.data() + extent.start, extent.size, m_items.data() + start);
        extent = {static_cast<std::uint32_t>(start), extent.size, static_cast<std::uint32_t>(room)};
    }

private:
    struct Extent {
        std::uint32_t start = 0;
        std::uint32_t size = 0;
        std::uint32_t room = 0;
    };

    /// Returns a capacity with enough slack that the cost of compacting is spread over many appends.
    static std::size_t roomFor(std::size_t lists, std::size_t items) { return 3 * items + lists + 1; }

    void compact(std::size_t wanted)
    {
        m_spare.clear();
        for (Extent& extent : m_lists) {
            const T* first = m_items.data() + extent.start;
            extent = {static_cast<std::uint32_t>(m_spare.size()), extent.size, extent.size};
            m_spare.insert(m_spare.end(), first, first + extent.size);
        }
        m_items.swap(m_spare);
        const bool cramped = 2 * m_items.size() + wanted > m_items.capacity();
        if (cramped) reserve(m_lists.size(), m_items.size() + wanted);
    }

    LargeVector<Extent> m_lists;
    LargeVector<T> m_items;
    LargeVector<T> m_spare;
};

}  // namespace broadscope
