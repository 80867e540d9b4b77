#pragma once

#include "core/objects/ids.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace broadscope {

/// Which slot each key has in one frame. It is kept from frame to frame, and emptied at no cost.
class SlotIndex {
public:
    void clear() { ++m_round; }

    void set(std::size_t rank, Slot slot)
    {
        if (rank >= m_entries.size()) m_entries.resize(rank + 1);
        m_entries[rank] = {m_round, slot};
    }

    [[nodiscard]] std::optional<Slot> find(std::size_t rank) const
    {
        if (rank >= m_entries.size() || m_entries[rank].round != m_round) return std::nullopt;
        return m_entries[rank].slot;
    }

private:
    struct Entry {
        std::uint64_t round = 0;
        Slot slot = 0;
    };

    std::vector<Entry> m_entries;
    std::uint64_t m_round = 1;
};

}  // namespace broadscope
