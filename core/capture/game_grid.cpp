#include "core/capture/frame_draft.h"

#include <map>

namespace broadscope {
namespace {

/// A trace does not say how its game files objects, so they are shown in the nodes of their centres.
class GameGrid {
public:
    explicit GameGrid(FrameDraft& draft)
        : m_draft(draft), m_frame(draft.frame),
          m_before(draft.previous != nullptr && draft.previous->grid ? &*draft.previous->grid : nullptr),
          m_grid{GridLayout(m_frame.setup->broadPhase.cellSize, m_frame.setup->space)}
    {
        if (draft.game.rules.yUp) m_grid.layout.giveBordersToTheRowAbove();
    }

    GridSnapshot make()
    {
        fileObjects();
        markDirtyNodes();
        for (GridSnapshot::Node& node : m_grid.nodes) carryOver(node);
        for (const TracePcl& pcl : m_draft.record.pcls) takePcl(pcl);
        return std::move(m_grid);
    }

private:
    [[nodiscard]] NodeKey onScreen(NodeKey key) const
    {
        return m_draft.game.rules.yUp ? NodeKey{key.column, -1 - key.row} : key;
    }

    [[nodiscard]] const FrameObject* earlier(Slot slot) const
    {
        const std::optional<Slot> before = m_draft.slotsBefore[slot];
        return before ? &m_draft.previous->objects[*before] : nullptr;
    }

    void fileObjects()
    {
        std::vector<std::pair<NodeKey, Slot>> filed;
        for (Slot slot = 0; slot < m_frame.objects.size(); ++slot) {
            FrameObject& object = m_frame.objects[slot];
            const NodeKey key = m_grid.layout.nodeAt(object.box.centre());
            const FrameObject* was = earlier(slot);
            const bool stayed = was != nullptr && (!object.moved || m_grid.layout.nodeAt(was->box.centre()) == key);
            object.filedAt = stayed ? was->filedAt : m_frame.number;
            if (object.active) filed.emplace_back(key, slot);
        }
        std::ranges::sort(filed);
        for (const auto& [key, slot] : filed) {
            if (m_grid.nodes.empty() || m_grid.nodes.back().key != key) m_grid.nodes.push_back({key});
            m_grid.nodes.back().members.push_back(slot);
        }
    }

    /// Returns the nodes of a box's two corners and its centre.
    [[nodiscard]] std::array<NodeKey, 3> placeOf(const Box& box) const
    {
        const GridLayout& layout = m_grid.layout;
        return {layout.nodeAt(box.position()), layout.nodeAt({box.right(), box.bottom()}), layout.nodeAt(box.centre())};
    }

    /// Names an object as the cause of the dirty nodes that its box covers. However the game files it, it may have
    /// dirtied any of them.
    void blame(const Box& box, Identity who, NodeChange::Kind kind)
    {
        const std::array<NodeKey, 3> place = placeOf(box);
        const auto within = [](std::int32_t index, std::int32_t first, std::int32_t last) {
            return first <= last ? first <= index && index <= last : first <= index || index <= last;
        };
        const bool wrapped = place[0].column > place[1].column;
        auto mark = wrapped ? m_changes.begin() : m_changes.lower_bound({place[0].column, INT32_MIN});
        for (; mark != m_changes.end() && (wrapped || mark->first.column <= place[1].column); ++mark) {
            NodeChange& change = mark->second;
            if (!within(change.key.column, place[0].column, place[1].column) ||
                !within(change.key.row, place[0].row, place[1].row))
                continue;
            if (change.kind == NodeChange::Kind::Nothing) {
                change = {change.key, change.frame, kind, who};
            } else if (change.who != who) {
                ++change.others;
            }
        }
    }

    void blameMovers()
    {
        for (Slot slot = 0; slot < m_frame.objects.size(); ++slot) {
            const FrameObject& object = m_frame.objects[slot];
            const FrameObject* was = earlier(slot);
            if (!object.moved ||
                (was != nullptr && m_draft.followsPrevious() && placeOf(was->box) == placeOf(object.box)))
                continue;
            const auto inNode = [&](const Box& box) { return m_changes.find(m_grid.layout.nodeAt(box.centre())); };
            blame(object.box, object.identity, NodeChange::Kind::Entered);
            if (was == nullptr) continue;
            blame(was->box, object.identity, NodeChange::Kind::Left);
            const auto left = inNode(was->box);
            if (left != m_changes.end() && left != inNode(object.box) && left->second.who == object.identity)
                left->second.kind = NodeChange::Kind::Left;
        }
        if (m_draft.previous == nullptr) return;
        for (const FrameObject& was : m_draft.previous->objects) {
            const Identity who = m_draft.ids.renewed(was.identity, *m_draft.previous);
            if (!m_draft.slotOf(who.key)) blame(was.box, who, NodeChange::Kind::Left);
        }
    }

    void markDirtyNodes()
    {
        for (const NodeKey given : m_draft.record.dirty) m_changes[onScreen(given)] = {onScreen(given), m_frame.number};
        m_frame.counts.dirtyNodes = m_changes.size();
        if (!m_changes.empty()) blameMovers();
        for (const auto& [key, change] : m_changes) m_grid.dirty.push_back({key, 0, change});
        if (m_before == nullptr) return;
        for (const GridSnapshot::DirtyMark& mark : m_before->dirty) {
            const FrameNumber age = m_frame.number - mark.change.frame;
            if (age < GridSnapshot::DirtyMark::lifetime && !m_changes.contains(mark.key))
                m_grid.dirty.push_back({mark.key, static_cast<Frames>(age), mark.change});
        }
        std::ranges::sort(m_grid.dirty, {}, &GridSnapshot::DirtyMark::key);
    }

    void carryOver(GridSnapshot::Node& node) const
    {
        const auto change = m_changes.find(node.key);
        const GridSnapshot::Node* was = m_before != nullptr ? m_before->find(node.key) : nullptr;
        const NodeChange never{node.key, -1};
        node.change = change != m_changes.end() ? change->second : (was != nullptr ? was->change : never);
        node.pcl.builtAt = was != nullptr ? was->pcl.builtAt : m_frame.number;
        node.pcl.rebuilds = was != nullptr ? was->pcl.rebuilds : 0;
    }

    void takePcl(const TracePcl& given)
    {
        ++(given.rebuilt ? m_frame.counts.pclRebuilds : m_frame.counts.pclHits);
        const auto node = std::ranges::lower_bound(m_grid.nodes, onScreen(given.node), {}, &GridSnapshot::Node::key);
        if (node == m_grid.nodes.end() || node->key != onScreen(given.node)) return;
        PclSnapshot& pcl = node->pcl;
        pcl.status = given.rebuilt ? PclStatus::Rebuilt : PclStatus::Hit;
        if (given.rebuilt) pcl.builtAt = m_frame.number;
        pcl.rebuilds += given.rebuilt ? 1 : 0;
        std::vector<Slot>& members = pcl.listedMembers.emplace();
        for (const std::string& id : given.members) {
            if (const std::optional<Slot> slot = m_draft.slotOf(m_draft.ids.keyOf(id))) members.push_back(*slot);
        }
        std::ranges::sort(members);
        members.erase(std::unique(members.begin(), members.end()), members.end());
    }

    FrameDraft& m_draft;
    Frame& m_frame;
    const GridSnapshot* m_before;
    GridSnapshot m_grid;
    std::map<NodeKey, NodeChange> m_changes;
};

}  // namespace

void addGameGrid(FrameDraft& draft)
{
    if (draft.game.rules.nodeSize) draft.frame.grid = GameGrid(draft).make();
}

}  // namespace broadscope
