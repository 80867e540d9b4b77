#pragma once

#include "core/frame/frame.h"

namespace broadscope {

class FrameAudit;

/// Knows which objects have changed since the frame before. The oracle's verdict on two that have not is the same as
/// it was, so it need not be asked again. This goes by the objects themselves, and not by the engine's `moved` flags.
class ChangedObjects {
public:
    void update(FrameAudit& audit);

    /// Goes by slot. It is empty if all count as changed.
    [[nodiscard]] const std::vector<bool>& list() const { return m_changed; }
    [[nodiscard]] bool neitherHas(Slot a, Slot b) const { return !m_changed.empty() && !m_changed[a] && !m_changed[b]; }

private:
    std::vector<bool> m_changed;
};

/// Calls `visit(pair)` for each of `pairs` whose slots are not those of one of `others`. Both must be in the order of
/// their slots.
template <typename Visit>
void forEachPairNotAmong(const std::vector<FramePair>& pairs, const std::vector<FramePair>& others, Visit visit)
{
    const auto slotsOf = [](const FramePair& pair) { return std::uint64_t{pair.slotA} << 32U | pair.slotB; };
    auto other = others.begin();
    for (const FramePair& pair : pairs) {
        while (other != others.end() && slotsOf(*other) < slotsOf(pair)) ++other;
        if (other == others.end() || slotsOf(*other) != slotsOf(pair)) visit(pair);
    }
}

}  // namespace broadscope
