#pragma once

#include "core/analysis/frame_audit.h"
#include "core/frame/engine_state.h"

namespace broadscope {

/// Holds findings back for as long as the engine may still report their pairs. `Owner` tells one check's from another's
/// in `FrameAudit::memory`.
template <FindingKind Owner>
class LateReports {
public:
    struct Held {
        Finding finding;
        bool reported = false;
        Namings namings;
        FrameNumber due = 0;
    };

    void hold(const Frame& frame, Slot a, Slot b, Finding finding, bool reported)
    {
        m_held.push_back({std::move(finding), reported, frame.rules->namingsOf(a, b), frame.number + frame.rules->lag});
    }

    /// Returns those whose lag has passed. Call it on every frame, after `hold`.
    std::vector<Held> takeThoseDue(const Frame& frame)
    {
        for (Held& held : m_held) held.reported = held.reported || (frame.engine && frame.engine->lists(held.namings));
        const auto firstNotDue = std::ranges::upper_bound(m_held, frame.number, {}, &Held::due);
        std::vector<Held> due(std::make_move_iterator(m_held.begin()), std::make_move_iterator(firstNotDue));
        m_held.erase(m_held.begin(), firstNotDue);
        return due;
    }

private:
    std::vector<Held> m_held;
};

}  // namespace broadscope
