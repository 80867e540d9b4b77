#include "core/sim/grid_recorder.h"

namespace broadscope {
namespace {

PclStatus statusOf(const PclCache::State& state, SearchNumber now, PclRung rung)
{
    if (state.askedIn == now) return state.builtIn == now ? PclStatus::Rebuilt : PclStatus::Hit;
    if (state.builtIn == 0 || rung < PclRung::Dirty) return PclStatus::None;
    return state.cached ? PclStatus::Idle : PclStatus::Stale;
}

}  // namespace

void GridRecorder::watch(const Grid& grid, bool timePassed)
{
    const bool newGrid = grid.pcls().search() == 1;
    if (newGrid) *this = {};
    if (!timePassed) m_retests.push_back(grid.pcls().search());

    // While paused, flags fade as a drag goes on, and otherwise stay to be looked at.
    constexpr Frames fadePerEdit = 8;
    const Frames fadeWhilePaused = grid.dirtied().empty() ? 0 : fadePerEdit;
    for (auto& mark : m_dirty) mark.age += timePassed ? 1 : fadeWhilePaused;
    std::erase_if(m_dirty, [](const auto& mark) { return mark.age >= GridPicture::DirtyMark::lifetime; });

    const auto older = static_cast<std::ptrdiff_t>(m_dirty.size());
    for (const NodeKey key : grid.dirtied()) m_dirty.push_back({key, 0});
    const auto byKeyThenAge = [](const auto& a, const auto& b) {
        return std::tie(a.key, a.age) < std::tie(b.key, b.age);
    };
    std::sort(m_dirty.begin() + older, m_dirty.end(), byKeyThenAge);
    std::inplace_merge(m_dirty.begin(), m_dirty.begin() + older, m_dirty.end(), byKeyThenAge);
    const auto sameNode = [](const auto& a, const auto& b) { return a.key == b.key; };
    m_dirty.erase(std::unique(m_dirty.begin(), m_dirty.end(), sameNode), m_dirty.end());
}

GridPicture GridRecorder::picture(const Grid& grid, PclRung rung) const
{
    GridPicture picture{.layout = grid.layout(), .dirty = m_dirty};
    std::vector<Slot>& slots = picture.slots;
    const auto runFrom = [&](std::size_t start) {
        return GridPicture::Run{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(slots.size() - start)};
    };
    const SearchNumber now = grid.pcls().search();
    std::vector<std::pair<NodeKey, NodeIndex>> inOrder;
    for (NodeIndex index = 0; index < grid.nodes().indexLimit(); ++index) {
        if (!grid.nodes().members(index).empty()) inOrder.emplace_back(grid.nodes().keyOf(index), index);
    }
    std::ranges::sort(inOrder);
    picture.nodes.reserve(inOrder.size());
    for (const auto& entry : inOrder) {
        const NodeIndex index = entry.second;
        const std::span<const Slot> members = grid.nodes().members(index);
        const PclCache::State& state = grid.pcls().stateOf(index);
        GridPicture::Node node{.key = grid.nodes().keyOf(index), .status = statusOf(state, now, rung)};
        slots.insert(slots.end(), members.begin(), members.end());
        node.members = runFrom(slots.size() - members.size());

        if (node.status >= PclStatus::Idle) {
            const std::size_t start = slots.size();
            grid.pcls().forEachMember(index, [&](Slot slot) {
                const bool mayRepeat = grid.footprintOf(slot).size() > 1;
                const std::span<const Slot> listed = std::span(slots).subspan(start);
                if (!mayRepeat || std::ranges::find(listed, slot) == listed.end()) slots.push_back(slot);
            });
            node.pcl = runFrom(start);
            node.pclAge = framesSince(state.builtIn, now);
        }
        picture.nodes.push_back(node);
    }
    return picture;
}

Frames GridRecorder::framesSince(SearchNumber search, SearchNumber now) const
{
    const auto retests = static_cast<SearchNumber>(m_retests.end() - std::ranges::upper_bound(m_retests, search));
    return static_cast<Frames>(now - search - retests);
}

}  // namespace broadscope
