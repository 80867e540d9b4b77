#include "core/analysis/recent_frames.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

namespace broadscope {

void RecentFrames::add(FramePtr frame)
{
    const bool follows = !m_frames.empty() && frame->number == now().number + 1 &&
                         frame->names->first() == now().names->first() && !(frame->game && frame->game->restarted);
    if (!follows) {
        m_frames.clear();
        m_runLength = 0;
        // Games number their first frame 0 or 1.
        m_joinedLate = frame->game && (frame->game->ownNumber > 1 || frame->game->droppedBefore > 0);
    }
    ++m_runLength;
    m_frames.push_front(std::move(frame));
    // A snag looks back three frames, and an end event that came too early looks back two lags and two frames.
    while (m_frames.size() > 2 * std::size_t{now().rules->lag} + 4) m_frames.pop_back();
}

std::optional<RecentFrames::Sighting> RecentFrames::sightingOf(Slot slot, std::size_t back) const
{
    if (back >= m_frames.size()) return std::nullopt;
    for (std::size_t step = 0; step < back; ++step) {
        const Frame& later = *m_frames[step];
        const Frame& earlier = *m_frames[step + 1];
        const Identity identity = later.objects[slot].identity;
        const std::optional<Slot> before = later.engine ? later.engine->objects[slot].slotBefore : slot;
        if (!before || *before >= earlier.objects.size()) return std::nullopt;
        slot = *before;
        if (earlier.objects[slot].identity != identity || !earlier.objects[slot].active) return std::nullopt;
    }
    return Sighting{m_frames[back].get(), slot};
}

bool RecentFrames::hasPath(Slot slot, std::size_t back) const
{
    const std::optional<Sighting> then = sightingOf(slot, back);
    if (!then) return false;
    const Frame& frame = *then->frame;
    if (frame.engine) return frame.rules->of(then->slot).pathKnown;
    const std::optional<Sighting> before = sightingOf(slot, back + 1);
    if (!before) return false;
    const Vec2 left =
        frame.trueShapeIn(slot) != nullptr && before->frame->trueShapeIn(slot) != nullptr
            ? frame.setup->space.shortestWay(before->frame->poses[slot].now.at, frame.poses[slot].before.at)
            : frame.setup->space.shortestWay(before->frame->objects[slot].box.position(), frame.objects[slot].from);
    // A simulated frame does not say what was teleported. Between two steps only a push moves an object otherwise.
    constexpr float rounding = 0.01F;
    return length(left) < rounding || frame.wasPushed(slot);
}

}  // namespace broadscope
