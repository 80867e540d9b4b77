#pragma once

#include "core/base/text.h"
#include "core/capture/id_table.h"
#include "core/capture/slot_index.h"
#include "core/capture/trace.h"
#include "core/formats/input_error.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {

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
