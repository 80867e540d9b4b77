#include "core/experiments/frame_probe.h"

#include "core/broadphase/grid/grid.h"
#include "core/contacts/queries.h"
#include "core/physics/box2d_tree.h"

#include <set>

namespace broadscope {

namespace {

/// Passes everything on to a strategy, and notes what queries ask it for and what it finds.
class WatchedBroadPhase final : public BroadPhase {
public:
    struct Log {
        std::vector<Box> areas;
        std::vector<Slot> slots;
    };

    explicit WatchedBroadPhase(std::unique_ptr<BroadPhase> strategy) : m_strategy(std::move(strategy)) {}

    static std::unique_ptr<BroadPhase> make(const BroadPhaseSettings& settings, const Space& space,
                                            SearchPolicy& policy)
    {
        return std::make_unique<WatchedBroadPhase>(makeAnyBroadPhase(settings, space, policy));
    }

    [[nodiscard]] const BroadPhase& strategy() const { return *m_strategy; }
    Log takeLog() const { return std::exchange(m_log, {}); }

    void expectSearch() override { m_strategy->expectSearch(); }
    void file(const Scene& scene, WorkCounts& counts) override { m_strategy->file(scene, counts); }
    void propose(PairSearch& search) override { m_strategy->propose(search); }

    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& space) override
    {
        return m_strategy->adopt(settings, space);
    }

    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override
    {
        const std::size_t first = found.size();
        m_strategy->gather(scene, area, found);
        m_log.areas.push_back(area);
        m_isLogged.resize(scene.objects.slotCount());
        if (m_log.slots.empty()) std::fill(m_isLogged.begin(), m_isLogged.end(), false);
        for (const Slot slot : std::span(found).subspan(first)) {
            if (!m_isLogged[slot]) m_log.slots.push_back(slot);
            m_isLogged[slot] = true;
        }
    }

private:
    std::unique_ptr<BroadPhase> m_strategy;
    mutable Log m_log;
    mutable std::vector<bool> m_isLogged;
};

std::vector<Box> nodesSearched(const Grid& grid, Slot slotCount, std::span<const Box> areas)
{
    // The grid skips a tier that holds nothing.
    std::set<Tier> tiers;
    for (Slot slot = 0; slot < slotCount; ++slot) tiers.insert(grid.footprintOf(slot).tier);
    constexpr std::size_t most = ProbeResult::mostNodesListed;
    std::set<NodeKey> keys;
    for (const Tier tier : tiers) {
        for (const Box& area : areas) {
            const NodeBlock block = grid.layout().searchArea({area, area.position()}, tier);
            if (block.size() > static_cast<std::int64_t>(most)) return {};
            block.forEach([&](NodeKey key) { keys.insert(key); });
            if (keys.size() > most) return {};
        }
    }
    std::vector<Box> nodes;
    nodes.reserve(keys.size());
    for (const NodeKey key : keys) nodes.push_back(grid.layout().boxOf(key));
    return nodes;
}

}  // namespace

FrameProbe::FrameProbe(const Frame& frame) : m_queries(frame, TypeSet::all(), WatchedBroadPhase::make) {}

ProbeResult FrameProbe::run(const Probe& probe) const
{
    const CollisionWorld& world = m_queries.world();
    ProbeResult result;
    if (probe.kind == Probe::Kind::Ray && !probe.isPoint()) {
        for (const RayQueryResult::Hit& hit : queryRay(world, probe.from, probe.to).hits)
            result.hits.push_back({m_queries.frameSlotOf(hit.id.slot), hit});
    } else {
        const AreaQueryResult found = probe.kind == Probe::Kind::Circle && !probe.isPoint()
                                          ? queryCircle(world, probe.from, length(probe.to - probe.from))
                                          : queryBox(world, Box::between(probe.from, probe.to));
        for (const ObjectId hit : found.hits) result.hits.push_back({m_queries.frameSlotOf(hit.slot)});
    }
    const auto& watched = dynamic_cast<const WatchedBroadPhase&>(world.broadPhase());
    WatchedBroadPhase::Log log = watched.takeLog();
    for (const Slot slot : log.slots) result.visited.push_back(m_queries.frameSlotOf(slot));
    result.areas = std::move(log.areas);
    if (const auto* grid = dynamic_cast<const Grid*>(&watched.strategy()))
        result.nodes = nodesSearched(*grid, world.objects().slotCount(), result.areas);
    return result;
}

}  // namespace broadscope
