#include "core/analysis/frame_audit.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

/// Reports a cached PCL that no longer matches its nodes. A list that was wrong from the start is not stale. It shows
/// up in the pairs that it misses.
void checkPcl(FrameAudit& audit, const GridSnapshot& grid, const GridSnapshot::Node& node)
{
    if (!node.pcl.listedMembers) return;
    const Frame& frame = audit.frame();
    const std::vector<Slot> truth = grid.truePcl(node.key);
    std::vector<Slot> newcomers;
    std::vector<Slot> departed;
    std::ranges::set_difference(truth, *node.pcl.listedMembers, std::back_inserter(newcomers));
    std::ranges::set_difference(*node.pcl.listedMembers, truth, std::back_inserter(departed));
    std::erase_if(newcomers, [&](Slot slot) { return frame.objects[slot].filedAt <= node.pcl.builtAt; });
    if (newcomers.empty() && departed.empty()) return;

    const Slot culprit = newcomers.empty() ? departed.front() : newcomers.front();
    const bool named = frame.objects[culprit].isPresent();
    const std::string name = named ? inQuotes(frame.nameIn(culprit)) : frame.nameIn(culprit);
    const std::string fault = newcomers.empty() ? "still lists " + name + ", which has left its nodes."
                                                : "lacks " + name + ", which came at frame " +
                                                      std::to_string(frame.objects[culprit].filedAt) + '.';
    audit
        .report(named ? std::vector{frame.objects[culprit].identity} : std::vector<Identity>{},
                grid.layout.boxOf(node.key).centre(),
                "The PCL of node " + toText(node.key) + ", built at frame " + std::to_string(node.pcl.builtAt) + ", " +
                    fault)
        .node = node.key;
}

}  // namespace

void findStalePcls(FrameAudit& audit)
{
    // A game may fill its lists by rules of its own, so they are judged only by the pairs that come of them.
    const Frame& frame = audit.frame();
    if (!frame.grid || !frame.holds.search) return;
    for (const GridSnapshot::Node& node : frame.grid->nodes) checkPcl(audit, *frame.grid, node);
}

void findRebuildStorm(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    if (!frame.grid) return;
    for (const GridSnapshot::Node& node : frame.grid->nodes) {
        if (node.change.frame != frame.number || node.change.kind != NodeChange::Kind::Nothing || frame.number == 0)
            continue;
        const FrameObject& member = frame.objects[node.members.front()];
        audit
            .report({member.identity}, member.box.centre(),
                    "Node " + toText(node.key) + ", which holds " + inQuotes(frame.nameOf(member.identity)) +
                        ", is dirtied on every frame though nothing enters or leaves it, so the PCLs around it are "
                        "rebuilt for nothing.")
            .node = node.key;
        return;
    }
}

}  // namespace broadscope
