#include "core/base/text.h"
#include "core/contacts/collision_world.h"
#include "core/frame/frame.h"
#include "core/inspectors/grid_recorder.h"
#include "core/inspectors/inspector.h"

namespace broadscope {
namespace {

class GridExplainer {
public:
    GridExplainer(const Frame& frame, Slot querier, Slot other)
        : m_frame(frame), m_grid(frame.grid.value()), m_querier(querier), m_other(other),
          m_querierNodes(m_grid.nodesHolding(querier)), m_otherNodes(m_grid.nodesHolding(other))
    {}

    [[nodiscard]] StrategyAccount account() const
    {
        const GridSnapshot::Node& root = *m_querierNodes.front();
        const bool asksForPcl = m_querierNodes.size() == 1 && root.key.tier == 0;
        const bool usesPcl = asksForPcl && m_otherNodes.front()->key.tier == 0;
        const NodeBlock searched =
            usesPcl ? m_grid.layout.neighbourhood(root.key)
                    : m_grid.layout.searchArea(m_frame.reachOf(m_querier), m_otherNodes.front()->key.tier);
        const auto found = std::ranges::find_if(
            m_otherNodes, [&](const GridSnapshot::Node* node) { return searched.contains(node->key); });
        const bool listed = asksForPcl && std::ranges::binary_search(m_grid.cachedPcl(root), m_other);
        const std::string built = "of frame " + std::to_string(root.pcl.builtAt);
        if (found == m_otherNodes.end() && listed)
            return {{true, "The nodes were neighbours before", toText(root.key)},
                    {true, "Still in a stale PCL", built}};
        if (found == m_otherNodes.end()) return tooFarApart();

        const NodeKey there = (*found)->key;
        if (!usesPcl)
            return {{true, "Among the nodes searched", toText(there)},
                    {true, "Read from the node itself", "too large for a PCL"}};
        const StrategyAccount::Step near{true, "Nodes are neighbours",
                                         there == root.key ? "both in " + toText(there)
                                                           : toText(root.key) + " and " + toText(there)};
        if (listed) return {near, {true, "In the PCL of " + toText(root.key), built}};
        StrategyAccount result{near, {false, "Not in the cached PCL", built}};
        explainAbsence(root, there, result);
        return result;
    }

private:
    [[nodiscard]] StrategyAccount tooFarApart() const
    {
        const std::string here = toText(m_querierNodes.front()->key);
        const std::string there = toText(m_otherNodes.front()->key);
        StrategyAccount result{{false, "Nodes are not neighbours", here + " and " + there}};
        result.cause = m_frame.nameIn(m_querier) + " is filed in " + here + " and " + m_frame.nameIn(m_other) + " in " +
                       there + ", so neither was offered to the other.";

        const Box& a = m_frame.objects[m_querier].box;
        const Box& b = m_frame.objects[m_other].box;
        const float nodeSize = m_frame.setup->broadPhase.cellSize;
        const Slot larger = std::max(a.width, a.height) > std::max(b.width, b.height) ? m_querier : m_other;
        const Box& large = m_frame.objects[larger].box;
        if (length(m_frame.setup->space.nearestCopy(b, a).position() - b.position()) > 1) {
            result.remedy = "They meet across the seam of the wrapping world. Let the last node of a row or column be "
                            "a neighbour of the first.";
        } else if (std::max(large.width, large.height) > nodeSize) {
            result.remedy = m_frame.nameIn(larger) + " is " + roughly(std::max(large.width, large.height)) +
                            " px long among " + roughly(nodeSize) +
                            " px nodes. File it in every node that it covers, or use larger nodes.";
        } else {
            result.remedy = "File a fast object in every node along its path.";
        }
        return result;
    }

    void explainAbsence(const GridSnapshot::Node& root, NodeKey there, StrategyAccount& result) const
    {
        const std::string name = m_frame.nameIn(m_other);
        const FrameNumber arrived = m_frame.objects[m_other].filedAt;
        const bool diagonal = there.column != root.key.column && there.row != root.key.row;
        if (arrived <= root.pcl.builtAt && diagonal) {
            result.cause = name + " was already in " + toText(there) + " when the PCL of " + toText(root.key) +
                           " was built, and that diagonal neighbour was left out.";
            result.remedy = "Build a PCL from all eight neighbours, the diagonal ones too.";
            return;
        }
        result.causeFrame = arrived;
        result.cause = name + " dirtied node " + toText(there) + " at frame " + std::to_string(arrived) +
                       ", but the PCL of " + toText(root.key) + " has not been rebuilt since frame " +
                       std::to_string(root.pcl.builtAt) + '.';
        const GridSnapshot::Node* reader = nullptr;
        m_grid.layout.neighbourhood(there).forEach([&](NodeKey key) {
            const GridSnapshot::Node* node = m_grid.find(key);
            if (node == nullptr || node == &root || node->pcl.rebuilds == 0 || node->pcl.builtAt < arrived) return;
            if (reader == nullptr || node->pcl.builtAt < reader->pcl.builtAt) reader = node;
        });
        if (reader != nullptr)
            result.cause += " The PCL of " + toText(reader->key) +
                            " has been, so the dirty flag was set, but was cleared again before this PCL read it.";
        result.remedy = "Up to nine PCLs depend on a node, so none may clear its flag for the others. Tell them all, "
                        "or keep a change stamp on the node.";
    }

    const Frame& m_frame;
    const GridSnapshot& m_grid;
    Slot m_querier;
    Slot m_other;
    std::vector<const GridSnapshot::Node*> m_querierNodes;
    std::vector<const GridSnapshot::Node*> m_otherNodes;
};

class GridInspector final : public StrategyInspector {
public:
    void record(const CollisionWorld& world, Frame& frame, const Frame* previous) const override
    {
        recordGrid(dynamic_cast<const Grid&>(world.broadPhase()), frame, previous);
    }

    [[nodiscard]] StrategyAccount explain(const Frame& frame, Slot querier, Slot other, bool reported) const override
    {
        StrategyAccount account = GridExplainer(frame, querier, other).account();
        const bool foundByTheOther = reported && !(account.near.passed && account.candidate.passed);
        return foundByTheOther ? GridExplainer(frame, other, querier).account() : account;
    }

    [[nodiscard]] std::vector<WorkNote> describeWork(const Frame& frame) const override
    {
        return {{"Nodes: " + grouped(frame.counts.dirtyNodes) + " dirty · " + grouped(frame.counts.objectsCopied) +
                     " copied",
                 "Nodes that an object entered or left, and entries copied out of nodes and into PCLs."},
                {"PCLs: " + grouped(frame.counts.pclRebuilds) + " rebuilt · " + grouped(frame.counts.pclHits) + " hit",
                 "How many of the requested PCLs had to be rebuilt, and how many were reused from the cache."}};
    }
};

}  // namespace

const StrategyInspector& gridInspector()
{
    static const GridInspector inspector;
    return inspector;
}

}  // namespace broadscope
