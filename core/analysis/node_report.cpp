#include "core/analysis/node_report.h"

#include "core/base/text.h"
#include "core/frame/frame.h"

namespace broadscope {
namespace {

std::string namesIn(const Frame& frame, std::span<const Slot> members)
{
    constexpr std::size_t most = 24;
    std::string text;
    for (const Slot slot : members.first(std::min(most, members.size()))) {
        const bool freeSlot = frame.objects[slot].exists && !frame.objects[slot].isPresent();
        text += (text.empty() ? "" : ", ") + (freeSlot ? "a free pool slot" : frame.nameIn(slot));
    }
    if (members.size() > most) text += " and " + grouped(members.size() - most) + " more";
    return text.empty() ? "Nothing" : text;
}

std::string changeText(const Frame& frame, const NodeChange& change, const std::string& node)
{
    const std::string when = " at frame " + std::to_string(change.frame);
    if (change.kind == NodeChange::Kind::Nothing)
        return "Something dirtied " + node + when + ", though nothing entered or left.";
    return frame.nameOf(change.who) + (change.kind == NodeChange::Kind::Entered ? " entered " : " left ") + node +
           when + (change.others > 0 ? ", with " + counted(change.others, "other change") + '.' : ".");
}

NodeFact dependantsOf(const GridSnapshot& grid, NodeKey key)
{
    std::string text;
    grid.layout.neighbourhood(key).forEach([&](NodeKey neighbour) {
        const GridSnapshot::Node* node = grid.find(neighbour);
        if (node != nullptr && node->pcl.isCached()) text += (text.empty() ? "" : ", ") + toText(neighbour);
    });
    return {"Cached PCLs that depend on it", text.empty() ? "None" : text};
}

void addPclFacts(const Frame& frame, const GridSnapshot& grid, const GridSnapshot::Node& node,
                 std::vector<NodeFact>& facts)
{
    const PclSnapshot& pcl = node.pcl;
    if (!frame.holds.search && !pcl.isCached())
        return facts.push_back({"Its PCL", "The game sent none on this frame."});
    constexpr auto states = nameList(
        "None: no curious object in this node has needed one.", "Stale: it will be rebuilt when next asked for.",
        "Cached, and not asked for this frame.", "A hit: reused this frame.", "Rebuilt this frame.");
    const std::string age =
        " Its age is " + counted(static_cast<std::size_t>(frame.number - pcl.builtAt), "frame") + '.';
    facts.push_back(
        {"Its PCL", std::string(states.at(static_cast<std::size_t>(pcl.status))) + (pcl.isCached() ? age : "")});
    if (pcl.status == PclStatus::None) return;

    if (pcl.cause) {
        facts.push_back({pcl.isCached() ? "Last rebuilt because" : "Stale because",
                         changeText(frame, *pcl.cause, toText(pcl.cause->key)), false, pcl.cause->frame});
    } else if (frame.holds.search) {
        const bool always = frame.setup->broadPhase.pcl < PclRung::Dirty;
        facts.push_back({"Last rebuilt because",
                         always ? "This rung rebuilds on every frame." : "It was asked for, and none was cached."});
    }
    facts.push_back(
        {"Rebuilds",
         grouped(pcl.rebuilds) +
             (!frame.holds.search ? "" : ", of which " + grouped(pcl.needlessRebuilds) + " changed nothing")});
    if (!pcl.isCached()) return;

    const std::vector<Slot> cached = grid.cachedPcl(node);
    const std::vector<Slot> truth = grid.truePcl(node.key);
    std::vector<Slot> lacking;
    std::vector<Slot> surplus;
    std::ranges::set_difference(truth, cached, std::back_inserter(lacking));
    std::ranges::set_difference(cached, truth, std::back_inserter(surplus));
    facts.push_back({cached == truth ? "Cached content, which is true" : "Cached content", namesIn(frame, cached)});
    // A game may fill its lists by rules of its own, so only our own engine's can be called wrong.
    const bool judged = frame.holds.search;
    if (!lacking.empty())
        facts.push_back({judged ? "It lacks" : "Nearby, but not in it", namesIn(frame, lacking), judged});
    if (!surplus.empty())
        facts.push_back(
            {judged ? "It should not have" : "In it, but centred further off", namesIn(frame, surplus), judged});
}

}  // namespace

std::vector<NodeFact> reportOnNode(const Frame& frame, NodeKey key)
{
    const GridSnapshot& grid = frame.grid.value();
    const GridSnapshot::Node* node = grid.find(key);
    std::vector<NodeFact> facts{{"Node " + toText(key) + " holds",
                                 namesIn(frame, node != nullptr ? std::span(node->members) : std::span<const Slot>())}};
    if (const NodeChange* change = grid.lastChangeOf(key); change != nullptr && change->frame >= 0) {
        facts.push_back({"Last dirtied", changeText(frame, *change, "it"), change->kind == NodeChange::Kind::Nothing,
                         change->frame});
    }
    facts.push_back(dependantsOf(grid, key));
    if (node != nullptr) addPclFacts(frame, grid, *node, facts);
    return facts;
}

}  // namespace broadscope
