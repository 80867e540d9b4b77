#include "core/broadphase/quadtree.h"

#include <algorithm>
#include <numeric>

namespace broadscope {

std::unique_ptr<BroadPhase> makeQuadtree(const BroadPhaseSettings& /*settings*/, const Space& /*space*/,
                                         SearchPolicy& /*policy*/)
{
    return std::make_unique<Quadtree>();
}

void Quadtree::file(const Scene& scene, WorkCounts& counts)
{
    const std::size_t room = std::bit_ceil(scene.objects.slotCount());
    m_items.reserve(2 * room);
    m_waiting.reserve(8 * room);
    m_members.reserve(4 * room);
    m_nodes.reserve(2 * room + 64);
    m_items.clear();
    for (const Slot slot : scene.objects.visited()) {
        const Object& object = scene.objects.inSlot(slot);
        if (scene.takesPart(object))
            forEachArea(scene.reach(object), scene.space, [&](const Area& area) { m_items.push_back({area, slot}); });
    }
    m_waiting.resize(m_items.size());
    std::iota(m_waiting.begin(), m_waiting.end(), 0);
    m_members.clear();
    m_nodes.assign(1, rootAround(scene.space.bounds));
    build(0, 0);
    counts.refiled += m_members.size();
}

/// The root is the world's square, doubled toward whatever lies outside it. Its lines then stay where they are from
/// frame to frame.
Quadtree::Node Quadtree::rootAround(const Box& world) const
{
    Node root{world.x, world.y, std::max({world.width, world.height, 1.0F})};
    constexpr double widest = 1e12;
    for (const Item& item : m_items) {
        const Area& area = item.area;
        while (root.side < widest &&
               (area.across.high < root.left || area.down.high < root.top || area.across.low > root.left + root.side ||
                area.down.low > root.top + root.side)) {
            if (area.across.high < root.left) root.left -= root.side;
            if (area.down.high < root.top) root.top -= root.side;
            root.side *= 2;
        }
    }
    return root;
}

void Quadtree::build(std::uint32_t node, std::size_t first)
{
    const double half = m_nodes[node].side / 2;
    const auto fitsAQuarter = [&](std::uint32_t item) {
        const Area& area = m_items[item].area;
        return area.across.high - area.across.low <= half && area.down.high - area.down.low <= half;
    };
    const std::size_t end = m_waiting.size();
    const std::span<const std::uint32_t> own = std::span(m_waiting).subspan(first);
    // Objects on one spot can never be parted, so the splitting stops at a pixel.
    const bool splits = half >= 1 && static_cast<std::size_t>(std::ranges::count_if(own, fitsAQuarter)) > mostInALeaf;
    m_nodes[node].firstMember = static_cast<std::uint32_t>(m_members.size());
    for (const std::uint32_t item : own) {
        if (!splits || !fitsAQuarter(item)) m_members.push_back(m_items[item].slot);
    }
    m_nodes[node].memberCount = static_cast<std::uint32_t>(m_members.size()) - m_nodes[node].firstMember;
    if (!splits) return;

    m_nodes[node].firstChild = static_cast<std::uint32_t>(m_nodes.size());
    const Node parent = m_nodes[node];
    for (const double down : {0.0, half}) {
        for (const double across : {0.0, half}) m_nodes.push_back({parent.left + across, parent.top + down, half});
    }
    for (std::uint32_t quarter = 0; quarter < 4; ++quarter) {
        for (std::size_t index = first; index < end; ++index) {
            const std::uint32_t item = m_waiting[index];
            if (fitsAQuarter(item) && parent.sendsTo(quarter, m_items[item].area)) m_waiting.push_back(item);
        }
        build(parent.firstChild + quarter, end);
        m_waiting.resize(end);
    }
}

template <typename Add>
Count Quadtree::find(const Node& node, const Area& area, Add& add) const
{
    for (const Slot slot : std::span(m_members).subspan(node.firstMember, node.memberCount)) add(slot);
    Count visited = 1;
    for (std::uint32_t quarter = 0; quarter < 4 && node.firstChild != 0; ++quarter) {
        if (node.sendsTo(quarter, area)) visited += find(m_nodes[node.firstChild + quarter], area, add);
    }
    return visited;
}

void Quadtree::propose(PairSearch& search)
{
    m_candidates.propose(
        search, [&](const Area& area, auto add) { search.counts().comparisons += find(m_nodes.front(), area, add); });
}

void Quadtree::gather(const Scene& /*scene*/, const Box& area, std::vector<Slot>& found) const
{
    const auto add = [&found](Slot slot) { found.push_back(slot); };
    find(m_nodes.front(), Area::of(area), add);
}

}  // namespace broadscope
