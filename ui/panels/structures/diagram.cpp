#include "ui/panels/structures/diagram.h"

#include "core/frame/frame.h"
#include "core/inspectors/hash_snapshot.h"
#include "core/inspectors/packed_snapshot.h"
#include "core/inspectors/quadtree_snapshot.h"
#include "core/inspectors/sweep_snapshot.h"
#include "core/inspectors/tree_snapshot.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>

#include <map>

namespace broadscope::ui {

namespace {

class DiagramMaker {
    Q_DECLARE_TR_FUNCTIONS(DiagramMaker)
    using Entry = Diagram::Entry;
    using Row = Diagram::Row;
    using Style = Entry::Style;

public:
    DiagramMaker(const Frame& frame, std::optional<Slot> subject) : m_frame(frame), m_subject(subject) {}

    Diagram diagram;

    void drawArray(const std::vector<Slot>& swapped)
    {
        const Filters& filters = m_frame.setup->broadPhase.filters;
        const bool isSorted = filters.active && filters.activeFirst;
        diagram.explanation =
            isSorted ? tr("The array of objects. The loop stops where the inactive ones begin. ⇄ marks the last swap.")
                     : tr("The array of objects. Active first is off, so the loop visits all of it.");
        Row* row = nullptr;
        bool isInFront = true;
        for (const Slot slot : m_frame.order) {
            const bool isActive = m_frame.objects[slot].active;
            if (row == nullptr || (isSorted && isInFront && !isActive)) {
                isInFront = isActive;
                row = addRow({!isSorted || isActive ? tr("Visited") : tr("Not visited")});
            }
            const bool wasSwapped = std::ranges::count(swapped, slot) > 0;
            add(row, {(wasSwapped ? "⇄ " : "") + nameOf(slot),
                      {slot},
                      wasSwapped ? Style::Marked : (isActive ? Style::Plain : Style::Faint)});
        }
    }

    void drawStrategy()
    {
        if (m_frame.grid) return drawNodes(*m_frame.grid);
        if (const auto* hash = m_frame.snapshot.as<HashSnapshot>()) return drawHash(*hash);
        if (const auto* sweep = m_frame.snapshot.as<SweepSnapshot>()) return drawSweep(sweep->direction);
        if (const auto* boxes = m_frame.snapshot.as<TreeSnapshot>()) return drawBoxTree(*boxes);
        if (const auto* packed = m_frame.snapshot.as<PackedSnapshot>()) return drawPackedRows(*packed);
        const auto* quadtree = m_frame.snapshot.as<QuadtreeSnapshot>();
        diagram.explanation =
            quadtree != nullptr ? tr("The quadtree. Each square shows its width, and its objects hang under it.")
                                : tr("This strategy keeps no structure of its own. It goes through the object array.");
        diagram.isTree = true;
        if (quadtree != nullptr) drawSquare(*quadtree, quadtree->nodes.front());
    }

    void drawPcl()
    {
        diagram.explanation = tr("Choose the strategy Grid, and select an object that moves.");
        if (!m_frame.grid || !m_subject) return;
        const GridSnapshot& grid = *m_frame.grid;
        const std::vector<const GridSnapshot::Node*> homes = grid.nodesHolding(*m_subject);
        if (homes.empty() || homes.front()->key.tier != 0) return;
        const GridSnapshot::Node& root = *homes.front();
        const PclRung rung = m_frame.setup->broadPhase.pcl;
        const bool isLinked = rung == PclRung::Linked;
        diagram.explanation = isLinked ? tr("The PCL holds only links to the nodes' own lists.")
                              : rung == PclRung::NoCopy
                                  ? tr("The nodes' lists are copied once, straight into the PCL.")
                                  : tr("Each node hands over a copy of its list, which is copied again into the PCL.");
        Row pcl{{tr("PCL of %1").arg(qs(toText(root.key))), {{}, grid.layout.boxOf(root.key)}, Style::Marked}};
        if (!isLinked) addObjects(&pcl, grid.cachedPcl(root));
        if (!root.pcl.isCached()) add(&pcl, {tr("not built"), {}, Style::Faint});
        grid.layout.neighbourhood(root.key).forEach([&](NodeKey key) {
            const GridSnapshot::Node* node = grid.find(key);
            if (node == nullptr || node->members.empty()) return;
            if (isLinked && root.pcl.isCached()) add(&pcl, {"→ " + qs(toText(key)), {{}, grid.layout.boxOf(key)}});
            addObjects(addRow(nodeLabel(grid, key), 1), node->members);
        });
        diagram.rows.insert(diagram.rows.begin(), std::move(pcl));
    }

    void drawDirtyFlags()
    {
        diagram.explanation =
            m_frame.grid ? tr("Nodes that an object has entered or left, and the PCLs that were built or thrown away.")
                         : tr("Only the strategy Grid has dirty flags.");
        if (!m_frame.grid) return;
        const GridSnapshot& grid = *m_frame.grid;
        diagram.rows = {{{tr("Dirty now")}}, {{tr("Dirty just before")}}, {{tr("PCLs built")}}, {{tr("PCLs stale")}}};
        for (const GridSnapshot::DirtyMark& mark : grid.dirty)
            add(&diagram.rows[mark.age == 0 ? 0 : 1], nodeLabel(grid, mark.key));
        for (const GridSnapshot::Node& node : grid.nodes) {
            if (node.pcl.status == PclStatus::Rebuilt) add(&diagram.rows[2], nodeLabel(grid, node.key));
            if (node.pcl.status == PclStatus::Stale) add(&diagram.rows[3], nodeLabel(grid, node.key));
        }
    }

    void drawFreeLists()
    {
        diagram.explanation =
            m_frame.pools.empty()
                ? tr("This level has no weapon, so it has no pool.")
                : tr("Each pool's slots. The free list is a stack: the slot freed last is fired next.");
        for (const PoolSnapshot& pool : m_frame.pools) {
            Row* live = addRow({tr("%1: in flight").arg(qs(m_frame.nameOf({pool.weapon})))});
            for (std::size_t place = 0; place < pool.places.size(); ++place) {
                if (pool.places[place].live) add(live, {QString::number(place), {pool.places[place].slot}});
            }
            Row* free = addRow({tr("Free list")}, 1);
            for (auto place = pool.freeList.rbegin(); place != pool.freeList.rend(); ++place) {
                const bool isNext = place == pool.freeList.rbegin();
                add(free, {isNext ? tr("next: %1").arg(*place) : QString::number(*place),
                           {},
                           isNext ? Style::Marked : Style::Faint});
            }
        }
    }

private:
    [[nodiscard]] QString nameOf(Slot slot) const
    {
        return m_frame.objects[slot].isPresent() ? qs(m_frame.nameIn(slot)) : tr("free");
    }

    /// Returns null once the diagram is full.
    Row* addRow(Entry label, int depth = 0)
    {
        if (diagram.rows.size() == Diagram::mostRows) diagram.rows.push_back({{tr("and more"), {}, Style::Faint}});
        return diagram.rows.size() > Diagram::mostRows ? nullptr
                                                       : &diagram.rows.emplace_back(Row{std::move(label), {}, depth});
    }

    static bool hasRoom(Row* row)
    {
        if (row != nullptr && row->entries.size() == Diagram::mostInARow)
            row->entries.push_back({tr("and more"), {}, Style::Faint});
        return row != nullptr && row->entries.size() < Diagram::mostInARow;
    }

    static void add(Row* row, Entry entry)
    {
        if (hasRoom(row)) row->entries.push_back(std::move(entry));
    }

    void addObjects(Row* row, std::span<const Slot> slots) const
    {
        for (const Slot slot : slots) {
            if (!hasRoom(row)) return;
            add(row, {nameOf(slot), {slot}, slot == m_subject ? Style::Marked : Style::Plain});
        }
    }

    static Entry nodeLabel(const GridSnapshot& grid, NodeKey key)
    {
        return {qs(toText(key)), {{}, grid.layout.boxOf(key)}};
    }

    void drawNodes(const GridSnapshot& grid)
    {
        diagram.explanation = tr("The grid's nodes, each with its list of objects. Empty nodes are not listed.");
        for (const GridSnapshot::Node& node : grid.nodes) {
            if (node.members.empty()) continue;
            Row* row = addRow(nodeLabel(grid, node.key));
            if (row == nullptr) return;
            addObjects(row, node.members);
        }
    }

    void drawHash(const HashSnapshot& hash)
    {
        diagram.explanation =
            tr("The hash table has %1 buckets. Each entry is a cell and an object. Empty buckets are not listed.")
                .arg(figure(hash.buckets));
        if (!hash.oversized.empty()) addObjects(addRow({tr("Too large")}), hash.oversized);
        Row* row = nullptr;
        std::optional<std::uint32_t> last;
        for (const SpatialHash::Entry& entry : hash.entries) {
            const std::uint32_t bucket = SpatialHash::bucketOf(entry.cell, hash.buckets);
            if (std::exchange(last, bucket) != bucket) row = addRow({tr("Bucket %1").arg(bucket)});
            if (row == nullptr) return;
            add(row, {qs(toText(entry.cell)) + ' ' + nameOf(entry.slot),
                      {entry.slot, hash.boxOf(entry.cell)},
                      entry.slot == m_subject ? Style::Marked : Style::Plain});
        }
    }

    void drawSweep(Direction direction)
    {
        diagram.explanation = tr("The sweep's list, sorted by where each object begins.");
        std::vector<Slot> slots;
        for (Slot slot = 0; slot < m_frame.objects.size(); ++slot) {
            if (m_frame.setup->broadPhase.filters.active ? m_frame.objects[slot].active : m_frame.objects[slot].exists)
                slots.push_back(slot);
        }
        addSorted(addRow({direction == Direction::Across ? tr("Along x") : tr("Along y")}), slots, direction);
    }

    /// Adds objects in the order in which they begin along an axis.
    void addSorted(Row* row, std::vector<Slot>& slots, Direction direction) const
    {
        const auto shown = static_cast<std::ptrdiff_t>(std::min(slots.size(), Diagram::mostInARow + 1));
        std::ranges::partial_sort(slots, slots.begin() + shown, {}, [&](Slot slot) {
            return std::pair(spanOf(m_frame.reachOf(slot), direction, m_frame.setup->space).low, slot);
        });
        addObjects(row, slots);
    }

    static QString packedRowName(PackedGroup group, int row)
    {
        switch (group) {
        case PackedGroup::Moving: return tr("Moving, row %1").arg(row);
        case PackedGroup::Still: return tr("Still, row %1").arg(row);
        case PackedGroup::StillWide: return tr("Still and wide, row %1").arg(row);
        case PackedGroup::StillWidest: return tr("Still and widest, row %1").arg(row);
        case PackedGroup::InFatBox: return tr("In fat boxes");
        default: return tr("Only query the rows");
        }
    }

    void drawPackedRows(const PackedSnapshot& packed)
    {
        diagram.explanation = tr("The rows, each sorted from left to right. An object is listed under the row where "
                                 "its top is, and is also filed in the others that it reaches.");
        std::map<std::pair<PackedGroup, int>, std::vector<Slot>> rows;
        for (Slot slot = 0; slot < packed.groups.size(); ++slot) {
            const PackedGroup group = packed.groups[slot];
            if (group == PackedGroup::None) continue;
            const bool isInRows = (group == PackedGroup::Moving || isStill(group)) && packed.rowHeightOf(group) > 0;
            const Span down = spanOf(m_frame.reachOf(slot), Direction::Down, m_frame.setup->space);
            rows[{group, isInRows ? static_cast<int>(packed.rowsReached(group, down).low) : 0}].push_back(slot);
        }
        for (auto& [key, slots] : rows) {
            Row* row = addRow({packedRowName(key.first, key.second)});
            if (row == nullptr) return;
            addSorted(row, slots, Direction::Across);
        }
    }

    void drawSquare(const QuadtreeSnapshot& tree, const QuadtreeSnapshot::Node& node)
    {
        const bool isEmpty = node.memberCount == 0 && node.firstChild == 0;
        Row* row = addRow({QString::number(node.box.width), {{}, node.box}, isEmpty ? Style::Faint : Style::Plain},
                          static_cast<int>(node.depth));
        addObjects(row, tree.membersOf(node));
        for (std::uint32_t quarter = 0; quarter < 4 && node.firstChild != 0 && row != nullptr; ++quarter)
            drawSquare(tree, tree.nodes[node.firstChild + quarter]);
    }

    void drawBoxTree(const TreeSnapshot& tree)
    {
        diagram.explanation =
            tr("The bounding volume tree. Each branch's box holds its two children, and each leaf is one object.");
        diagram.isTree = true;
        std::vector<std::vector<std::size_t>> children(tree.nodes.size());
        std::vector<std::pair<std::size_t, int>> waiting;
        for (std::size_t id = 0; id < tree.nodes.size(); ++id) {
            const TreeSnapshot::Node& node = tree.nodes[id];
            if (node.height >= 0 && node.parent < 0) waiting.emplace_back(id, 0);
            if (node.height >= 0 && node.parent >= 0) children[static_cast<std::size_t>(node.parent)].push_back(id);
        }
        while (!waiting.empty()) {
            const auto [id, depth] = waiting.back();
            waiting.pop_back();
            const TreeSnapshot::Node& node = tree.nodes[id];
            Row* row = addRow({node.height == 0 ? tr("Leaf") : tr("Branch"), {{}, node.box}}, depth);
            if (row == nullptr) return;
            if (node.height == 0) addObjects(row, {&node.slot, 1});
            for (const std::size_t child : children[id]) waiting.emplace_back(child, depth + 1);
        }
    }

    const Frame& m_frame;
    std::optional<Slot> m_subject;
};

}  // namespace

Diagram diagramOf(Structure structure, const Frame& frame, std::optional<Slot> subject,
                  const std::vector<Slot>& swapped)
{
    DiagramMaker maker(frame, subject);
    switch (structure) {
    case Structure::Strategy: maker.drawStrategy(); break;
    case Structure::Array: maker.drawArray(swapped); break;
    case Structure::Pcl: maker.drawPcl(); break;
    case Structure::DirtyFlags: maker.drawDirtyFlags(); break;
    case Structure::FreeList: maker.drawFreeLists(); break;
    }
    return std::move(maker.diagram);
}

}  // namespace broadscope::ui
