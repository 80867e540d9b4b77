#pragma once

#include "core/base/text.h"
#include "core/capture/id_table.h"
#include "core/capture/trace.h"
#include "core/formats/input_error.h"
#include "core/frame/engine_state.h"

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
    SlotIndex& slots;
    const SlotIndex& slotsInPrevious;
    const Frame* previous;  ///< Null at the start of a run. Frames may have been dropped since.
    Frame frame;
    GameSnapshot game;
    CollisionRules rules;
    std::vector<std::optional<Slot>> slotsBefore;  ///< By slot: where each object is in `previous`.
    EngineState engine;                            ///< Filled only for version 2.

    [[nodiscard]] std::span<const FrameObject> earlierObjects() const
    {
        return previous != nullptr ? std::span(previous->objects) : std::span<const FrameObject>();
    }

    [[nodiscard]] bool followsPrevious() const { return previous != nullptr && game.droppedBefore == 0; }
    [[nodiscard]] std::optional<Slot> slotOf(Key key) const { return slots.find(ids.rankOf(key)); }
};

class SetupDraft;

[[noreturn]] inline void refuseTooManyObjects()
{
    throw InputError({.cause = "a frame has more objects than the limit of " + grouped(limits::objects)});
}

// These add parts to a draft, in this order. They throw an `InputError` that has only a cause. The first three are for
// version 2.
void addEngineObjects(FrameDraft& draft, SetupDraft& setup);
void addEnginePairs(FrameDraft& draft);
/// Adds the contacts, events, queries and marks.
void addEngineReports(FrameDraft& draft);
void addGameGrid(FrameDraft& draft);
void addGamePools(FrameDraft& draft);

}  // namespace broadscope
