#include "core/broadphase/grid/grid.h"

#include "core/broadphase/grid/policy_hooks.h"

namespace broadscope {

// The grid with cached potential collision lists (PCLs), in the order that each frame uses it:
//
//   1. File each object that has changed in the node that holds its centre, its root node.
//   2. A node that an object enters or leaves becomes dirty.
//   3. Each dirty node tells the PCLs that include it, and they are thrown away.
//   4. A PCL is rebuilt only when an object requests it.
//   5. The object is tested against the members of that PCL.
//
// The other files in this folder hold the storage, the handling of large objects, and the tuning.

// ---- 1. File ----

void Grid::file(const Scene& scene, WorkCounts& counts)
{
    beginFiling(scene);
    for (const Slot slot : changedInFilingOrder(scene)) refile(slot, scene);
    endFiling(scene, counts);

    m_pcls.beginSearch();  // Step 3, below.
    m_nodes.clearDirty();
}

void Grid::refile(Slot slot, const Scene& scene)
{
    // A footprint is the root node alone, unless the object is larger than a node.
    const Object& object = scene.objects.inSlot(slot);
    const NodeBlock from = m_filings[slot].footprint;
    const NodeBlock to = footprintFor(object, scene);

    // Most moves stay inside one node, and so change nothing. A reused slot holds a new object, which always counts.
    const bool isNew = m_filings[slot].life != object.life;
    if (!isNew && to == from) return;

    from.forEach([&](NodeKey node) {
        if (isNew || !to.contains(node)) m_nodes.leave(node, slot);
    });
    to.forEach([&](NodeKey node) {
        if (isNew || !from.contains(node)) m_nodes.enter(node, slot);
    });
    m_filings.set(slot, to, object.life, m_nodes);
}

// ---- 2. Mark nodes dirty ----

void NodeTable::enter(NodeKey key, Slot slot)
{
    const std::optional<NodeIndex> existing = find(key);
    const NodeIndex node = existing ? *existing : add(key);
    m_members.append(node, {&slot, 1});
    ++m_entryCount;
    markDirty(node);
}

void NodeTable::leave(NodeKey key, Slot slot)
{
    const NodeIndex node = find(key).value();
    m_members.remove(node, slot);
    --m_entryCount;
    markDirty(node);
}

void NodeTable::markDirty(NodeIndex node)
{
    if (m_nodes[node].dirty) return;
    m_nodes[node].dirty = true;
    m_dirty.push_back(node);
}

// ---- 3. Tell the PCLs ----

// Up to nine PCLs include one node, so the node tells them all. If each PCL read the flag and cleared it instead, the
// first would hide the change from the other eight.
void PclCache::beginSearch()
{
    startNextSearch();
    forEachDirty([this](NodeIndex dirty) {
        const NodeTable::Few dependants = dependantsOf(dirty);
        for (const NodeIndex root : dependants.list()) discard(root);
        if (m_nodes.members(dirty).empty()) forget(dirty);
    });
}

// ---- 4. Rebuild on request ----

bool PclCache::request(NodeIndex root, WorkCounts& counts)
{
    const bool mustRebuild = !canReuse(root);
    if (mustRebuild) rebuild(root, counts);
    ++(mustRebuild ? counts.pclRebuilds : counts.pclHits);
    m_states[root].askedIn = m_search;
    return mustRebuild;
}

// A PCL is everything filed in the root node and in the eight nodes around it.
void PclCache::rebuild(NodeIndex root, WorkCounts& counts)
{
    discard(root);
    store(root, nodesAround(root).list(), counts);
    m_states[root].builtIn = m_search;
    m_states[root].cached = true;
}

// ---- 5. Test ----

// Only curious objects make a query.
void Grid::propose(PairSearch& search)
{
    m_queryOrder.forEachCurious(search, m_filings, m_pcls, m_tester, [&](const QueryOrder::Query& query) {
        search.beginQuery(query.slot);
        m_filings.beginQuery();
        if (query.hasPcl) {
            if (m_pcls.request(query.root, search.counts())) search.notePclRebuilt();
            testPcl(query, search);
        }
        if (!query.hasPcl || m_filings.usesCoarseTiers()) searchBeyondPcl(query, search);
    });
    m_tester.finish(search);
}

// `search.consider` applies the filters and tests the boxes. When nobody watches, the tester does the same more
// quickly.
void Grid::testPcl(const QueryOrder::Query& query, PairSearch& search)
{
    if (search.isPlain()) return m_tester.test(query, m_pcls, m_filings, search);
    m_pcls.forEachList(query.root, [&](std::span<const Slot> members) {
        search.consider(query.slot, m_filings.withoutRepeats(members));
    });
}

}  // namespace broadscope
