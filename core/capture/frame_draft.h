#pragma once

#include "core/capture/id_table.h"
#include "core/capture/trace.h"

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

/// A game's frame part-way through being made.
struct FrameDraft {
    const TraceFrame& record;
    IdTable& ids;
    const SlotIndex& slots;
    const Frame* previous;  ///< Null at the start of a run. Frames may have been dropped since.
    Frame frame;
    GameSnapshot game;
    CollisionRules rules;
    std::vector<std::optional<Slot>> slotsBefore;  ///< By slot: where each object is in `previous`.

    [[nodiscard]] bool followsPrevious() const { return previous != nullptr && game.droppedBefore == 0; }
    [[nodiscard]] std::optional<Slot> slotOf(Key key) const { return slots.find(ids.rankOf(key)); }
};

/// These add the game's grid and pools to a draft that has its objects. They throw an `InputError` that has only a
/// cause.
void addGameGrid(FrameDraft& draft);
void addGamePools(FrameDraft& draft);

}  // namespace broadscope
