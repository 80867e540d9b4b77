#include "core/frame/grid_snapshot.h"

namespace broadscope {

const GridSnapshot::Node* GridSnapshot::find(NodeKey key) const
{
    const auto found = std::ranges::lower_bound(nodes, key, {}, &Node::key);
    return found != nodes.end() && found->key == key ? &*found : nullptr;
}

const NodeChange* GridSnapshot::lastChangeOf(NodeKey key) const
{
    if (const Node* node = find(key)) return &node->change;
    const auto mark = std::ranges::lower_bound(dirty, key, {}, &DirtyMark::key);
    return mark != dirty.end() && mark->key == key ? &mark->change : nullptr;
}

std::vector<Slot> GridSnapshot::truePcl(NodeKey root) const
{
    std::vector<Slot> all;
    layout.neighbourhood(root).forEach([&](NodeKey key) {
        if (const Node* node = find(key)) all.insert(all.end(), node->members.begin(), node->members.end());
    });
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

std::vector<Slot> GridSnapshot::cachedPcl(const Node& root) const
{
    if (!root.pcl.isCached()) return {};
    return root.pcl.listedMembers ? *root.pcl.listedMembers : truePcl(root.key);
}

std::vector<const GridSnapshot::Node*> GridSnapshot::nodesHolding(Slot slot) const
{
    std::vector<const Node*> found;
    for (const Node& node : nodes) {
        if (std::ranges::binary_search(node.members, slot)) found.push_back(&node);
    }
    return found;
}

std::string toText(NodeKey key)
{
    return '(' + std::to_string(key.column) + ", " + std::to_string(key.row) + ')';
}

}  // namespace broadscope
