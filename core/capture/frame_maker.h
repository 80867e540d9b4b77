#pragma once

#include "core/capture/id_table.h"
#include "core/capture/slot_index.h"
#include "core/capture/trace.h"

namespace broadscope {

struct FrameDraft;

/// Makes a trace's records into frames, in pixels and with y down. All that it carries from one to the next is in the
/// frame itself, so a trace can be taken up again after any frame that has been kept.
class FrameMaker {
public:
    explicit FrameMaker(IdTable ids = IdTable()) : m_ids(std::move(ids)) {}

    /// Makes the next frame. `header` is a header that has come since `previous`, and at least one of the two must be
    /// given. Throws an `InputError` that has only a cause.
    FramePtr make(const TraceFrame& record, const Frame* previous, const TraceHeader* header);

private:
    void indexSlotsBefore(const FrameDraft& draft);
    void addObjects(FrameDraft& draft, const std::vector<TypeId>& types);
    void addPairs(FrameDraft& draft);

    IdTable m_ids;
    SlotIndex m_slots;
    SlotIndex m_slotsBefore;
};

}  // namespace broadscope
