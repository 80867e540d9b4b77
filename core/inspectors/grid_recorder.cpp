#include "core/inspectors/grid_recorder.h"

#include "core/base/random.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

PclStatus statusOf(const PclCache::State& state, SearchNumber now, PclRung rung)
{
    if (state.askedIn == now) return state.builtIn == now ? PclStatus::Rebuilt : PclStatus::Hit;
    if (state.builtIn == 0 || rung < PclRung::Dirty) return PclStatus::None;
    return state.cached ? PclStatus::Idle : PclStatus::Stale;
}

/// Returns a hash of the slot. The sums of these hashes tell two lists apart, whatever their order.
std::uint64_t scrambled(Slot slot)
{
    return Random(slot).next();
}

class GridRecorder {
public:
    GridRecorder(const Grid& grid, Frame& frame, const Frame* previous)
        : m_grid(grid), m_frame(frame), m_snapshot(frame.grid.emplace()), m_places(grid.nodes().indexLimit()),
          m_sums(grid.nodes().indexLimit())
    {
        const bool sameGrid = previous != nullptr && previous->grid && grid.pcls().search() > 1;
        if (sameGrid) m_previous = previous;
        m_snapshot.layout = grid.layout();
    }

    void record()
    {
        recordNodes();
        recordDirtyMarks();
        findNodesNearDirtyOnes();
        for (std::size_t place = 0; place < m_indices.size(); ++place)
            recordPcl(m_snapshot.nodes[place], m_indices[place]);
    }

private:
    /// Lists the nodes in order. Only the dirty ones can differ from the last frame's, so the rest are copied.
    void recordNodes()
    {
        const NodeTable& table = m_grid.nodes();
        std::vector<NodeKey> fresh(m_grid.dirtied().begin(), m_grid.dirtied().end());
        if (m_previous == nullptr) fresh.clear();
        for (NodeIndex index = 0; index < table.indexLimit() && m_previous == nullptr; ++index) {
            if (!table.members(index).empty()) fresh.push_back(table.keyOf(index));
        }
        std::ranges::sort(fresh);
        const auto olds =
            m_previous != nullptr ? std::span(m_previous->grid->nodes) : std::span<const GridSnapshot::Node>();
        m_snapshot.nodes.reserve(std::min<std::size_t>(olds.size() + fresh.size(), table.indexLimit()));
        auto old = olds.begin();
        for (const NodeKey key : fresh) {
            for (; old != olds.end() && old->key < key; ++old) addNode(old->key, &*old, false);
            addNode(key, old != olds.end() && old->key == key ? &*old++ : nullptr, true);
        }
        for (; old != olds.end(); ++old) addNode(old->key, &*old, false);
    }

    void addNode(NodeKey key, const GridSnapshot::Node* old, bool isDirty)
    {
        const std::optional<NodeIndex> index = m_grid.nodes().find(key);
        if (!index) return;
        m_places[*index] = m_indices.size();
        m_indices.push_back(*index);
        GridSnapshot::Node& node =
            old != nullptr ? m_snapshot.nodes.emplace_back(*old) : m_snapshot.nodes.emplace_back();
        if (old == nullptr) node.key = node.change.key = key;
        if (!isDirty) return;
        node.members.assign(m_grid.nodes().members(*index).begin(), m_grid.nodes().members(*index).end());
        std::ranges::sort(node.members);
    }

    /// Notes the nodes whose PCLs may have come to differ from what they should hold.
    void findNodesNearDirtyOnes()
    {
        const bool manyAreDirty = m_previous == nullptr || 8 * m_grid.dirtied().size() > m_indices.size();
        m_isNearDirty.assign(m_places.size(), manyAreDirty);
        for (const NodeKey key : manyAreDirty ? std::span<const NodeKey>() : m_grid.dirtied())
            m_grid.nodes().forEachIn(m_snapshot.layout.neighbourhood(key),
                                     [&](NodeIndex node) { m_isNearDirty[node] = true; });
    }

    std::uint64_t sumOf(NodeIndex node)
    {
        if (m_sums[node] != 0) return m_sums[node];
        for (const Slot slot : m_grid.nodes().members(node)) m_sums[node] += scrambled(slot);
        return m_sums[node];
    }

    void recordDirtyMarks()
    {
        std::vector<GridSnapshot::DirtyMark>& marks = m_snapshot.dirty;
        for (const NodeKey key : m_grid.dirtied()) marks.push_back({key, 0, changeIn(key)});
        std::ranges::sort(marks, {}, &GridSnapshot::DirtyMark::key);
        if (m_previous == nullptr) return;

        // While paused, flags fade as a drag goes on, and otherwise stay to be looked at.
        constexpr Frames fadePerEdit = 8;
        const Frames fadeWhilePaused = marks.empty() ? 0 : fadePerEdit;
        const auto fresh = std::ssize(marks);
        for (GridSnapshot::DirtyMark mark : m_previous->grid->dirty) {
            mark.age += m_previous->number != m_frame.number ? 1 : fadeWhilePaused;
            if (mark.age < GridSnapshot::DirtyMark::lifetime) marks.push_back(mark);
        }
        std::inplace_merge(marks.begin(), marks.begin() + fresh, marks.end(),
                           [](const auto& a, const auto& b) { return a.key < b.key; });
        marks.erase(
            std::unique(marks.begin(), marks.end(), [](const auto& a, const auto& b) { return a.key == b.key; }),
            marks.end());
    }

    NodeChange changeIn(NodeKey key)
    {
        const std::optional<NodeIndex> index = m_grid.nodes().find(key);
        GridSnapshot::Node* node = index ? &m_snapshot.nodes[m_places[*index]] : nullptr;
        const GridSnapshot::Node* old = before(key);
        NodeChange change{key, m_frame.number};
        const auto note = [&](NodeChange::Kind kind, Identity who) {
            change = change.kind == NodeChange::Kind::Nothing
                         ? NodeChange{key, m_frame.number, kind, who}
                         : NodeChange{key, change.frame, change.kind, change.who, change.others + 1};
        };
        const auto isInBoth = [&](Slot slot) {
            return node != nullptr && old != nullptr && std::ranges::binary_search(node->members, slot) &&
                   std::ranges::binary_search(old->members, slot) &&
                   m_previous->objects[slot].identity == m_frame.objects[slot].identity;
        };
        for (const Slot slot : node != nullptr ? std::span(node->members) : std::span<Slot>()) {
            if (isInBoth(slot)) continue;
            m_frame.objects[slot].filedAt = m_frame.number;
            note(NodeChange::Kind::Entered, m_frame.objects[slot].identity);
        }
        for (const Slot slot : old != nullptr ? std::span(old->members) : std::span<const Slot>()) {
            if (!isInBoth(slot)) note(NodeChange::Kind::Left, m_previous->objects[slot].identity);
        }
        if (node != nullptr) node->change = change;
        return change;
    }

    void recordPcl(GridSnapshot::Node& node, NodeIndex index)
    {
        PclSnapshot& pcl = node.pcl;
        const PclRung rung = m_frame.setup->broadPhase.pcl;
        const bool wasCached = pcl.isCached();
        pcl.status = statusOf(m_grid.pcls().stateOf(index), m_grid.pcls().search(), rung);
        const bool wasRight = wasCached && !pcl.listedMembers;
        pcl.listedMembers.reset();
        const bool thrownAway = wasCached && (pcl.status == PclStatus::Stale || pcl.status == PclStatus::Rebuilt);
        if (thrownAway) pcl.cause = rung >= PclRung::Dirty ? latestChangeAround(node.key, pcl.builtAt) : std::nullopt;
        if (!pcl.isCached() || (wasRight && pcl.status != PclStatus::Rebuilt && !m_isNearDirty[index])) return;

        std::uint64_t cached = 0;
        m_grid.pcls().forEachMember(index, [&](Slot slot) { cached += scrambled(slot); });
        if (pcl.status == PclStatus::Rebuilt) {
            const auto fingerprint = static_cast<std::uint32_t>(cached);
            if (pcl.rebuilds++ > 0 && fingerprint == pcl.fingerprint) ++pcl.needlessRebuilds;
            pcl.fingerprint = fingerprint;
            pcl.builtAt = m_frame.number;
        }
        std::uint64_t truth = 0;
        m_grid.nodes().forEachIn(m_snapshot.layout.neighbourhood(node.key),
                                 [&](NodeIndex neighbour) { truth += sumOf(neighbour); });
        if (cached == truth) return;
        std::set<Slot> members;
        m_grid.pcls().forEachMember(index, [&](Slot slot) { members.insert(slot); });
        pcl.listedMembers.emplace(members.begin(), members.end());
    }

    [[nodiscard]] std::optional<NodeChange> latestChangeAround(NodeKey root, FrameNumber since) const
    {
        const NodeChange* latest = nullptr;
        m_snapshot.layout.neighbourhood(root).forEach([&](NodeKey key) {
            if (latest != nullptr && latest->frame == m_frame.number) return;
            const std::optional<NodeIndex> index = m_grid.nodes().find(key);
            const NodeChange* change =
                index ? &m_snapshot.nodes[m_places[*index]].change : m_snapshot.lastChangeOf(key);
            if (change != nullptr && (latest == nullptr || change->frame > latest->frame)) latest = change;
        });
        const bool explainsIt = latest != nullptr && (latest->frame > since || latest->frame == m_frame.number);
        return explainsIt ? std::optional(*latest) : std::nullopt;
    }

    [[nodiscard]] const GridSnapshot::Node* before(NodeKey key) const
    {
        return m_previous != nullptr ? m_previous->grid->find(key) : nullptr;
    }

    const Grid& m_grid;
    Frame& m_frame;
    const Frame* m_previous = nullptr;
    GridSnapshot& m_snapshot;
    std::vector<NodeIndex> m_indices;   ///< By place in the snapshot.
    std::vector<std::size_t> m_places;  ///< By the grid's own index.
    std::vector<std::uint64_t> m_sums;  ///< The sum of the members' hashes, by the grid's own index. 0 until needed.
    std::vector<bool> m_isNearDirty;    ///< By the grid's own index.
};

}  // namespace

void recordGrid(const Grid& grid, Frame& frame, const Frame* previous)
{
    GridRecorder(grid, frame, previous).record();
}

}  // namespace broadscope
