#include "core/broadphase/grid/pcl_tester.h"

#include <limits>

namespace broadscope {
namespace {

constexpr std::size_t blocksFor(std::size_t members)
{
    return (members + PclTester::Block::size - 1) / PclTester::Block::size;
}

constexpr PclTester::Rank neverTested = -1;

/// Returns an object's rank before its type is considered. Of two curious objects, only the lower slot tests.
PclTester::Rank rankByMotion(Slot slot, bool isCurious)
{
    return isCurious ? static_cast<PclTester::Rank>(slot) : std::numeric_limits<PclTester::Rank>::max();
}

}  // namespace

void PclTester::reserve(std::size_t entries)
{
    m_members.reserve(entries);
    m_blocks.reserve(blocksFor(entries));
}

void PclTester::update(const ObjectStore& objects)
{
    m_root.reset();
    m_waitingCount = 0;
    m_bounds.resize(objects.slotCount());
    for (const Slot slot : objects.changed()) m_bounds[slot] = packed::Bounds::of(objects.inSlot(slot).box);
}

void PclTester::test(const QueryOrder::Query& query, const PclCache& pcls, Filings& filings, PairSearch& search)
{
    if (query.root != m_root && query.sharesRoot && pcls.isShared())
        copyBoxes(query.root, pcls, filings, search.scene());
    if (query.root == m_root) return testCopies(query.slot, search);
    pcls.forEachList(query.root, [&](std::span<const Slot> members) {
        testList(query.slot, filings.withoutRepeats(members), search);
    });
}

void PclTester::finish(PairSearch& search)
{
    for (const auto& [querier, other] : std::span(m_waiting).first(std::exchange(m_waitingCount, 0)))
        search.addFoundPair(querier, other);
}

inline void PclTester::addPair(Slot querier, Slot other, PairSearch& search)
{
    if (m_waitingCount == m_waiting.size()) finish(search);
    search.scene().objects.prefetchId(querier);
    search.scene().objects.prefetchId(other);
    m_waiting[m_waitingCount++] = {querier, other};
}

void PclTester::testList(Slot querier, std::span<const Slot> members, PairSearch& search)
{
    for (std::size_t first = 0; first < members.size(); first += bitsAtOnce) {
        const std::span<const Slot> some = members.subspan(first, std::min(bitsAtOnce, members.size() - first));
        forEachBit(testMembers(some, querier, m_bounds.data(), search.scene(), search.counts().overlapTests),
                   [&](std::size_t i) { addPair(querier, some[i], search); });
    }
}

void PclTester::copyBoxes(NodeIndex root, const PclCache& pcls, Filings& filings, const Scene& scene)
{
    m_root = root;
    m_rankedFor.reset();
    m_members.clear();
    pcls.forEachList(root, [&](std::span<const Slot> list) {
        const std::span<const Slot> members = filings.withoutRepeats(list);
        m_members.insert(m_members.end(), members.begin(), members.end());
    });
    m_blocks.resize(std::max(m_blocks.size(), blocksFor(m_members.size())));
    if (m_members.empty()) return;

    m_blocks[blocksFor(m_members.size()) - 1].ranks.fill(neverTested);
    const bool allAreCurious = !scene.filters.moving;
    for (const Slot slot : m_members) fetch(slot);
    const TypeId firstType = scene.objects.typeIn(m_members.front());
    std::size_t otherTypes = 0;
    for (std::size_t first = 0; first < m_members.size(); first += Block::size) {
        Block& block = m_blocks[first / Block::size];
        const std::span slots(&m_members[first], std::min(Block::size, m_members.size() - first));
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const packed::Bounds bounds = m_bounds[slots[i]];
            block.left[i] = bounds.left;
            block.top[i] = bounds.top;
            block.right[i] = bounds.right;
            block.bottom[i] = bounds.bottom;
            block.ranks[i] = rankByMotion(slots[i], allAreCurious || scene.objects.hasMoved(slots[i]));
            otherTypes |= indexOf(scene.objects.typeIn(slots[i])) ^ indexOf(firstType);
        }
    }
    m_onlyType = otherTypes == 0 ? std::optional(firstType) : std::nullopt;
}

/// Works the filters out for every querier of one type.
void PclTester::rankFor(TypeId querier, const Scene& scene)
{
    const TypeSet partners = scene.partners[indexOf(querier)];
    // Fresh ranks go by motion alone, which is all that it takes if every member is a partner.
    const bool needsNoChange = !m_rankedFor && m_onlyType && partners.contains(*m_onlyType);
    m_rankedFor = querier;
    if (needsNoChange) return;
    for (std::size_t i = 0; i < m_members.size(); ++i) {
        const Slot slot = m_members[i];
        // Bits are combined, because a branch here would often be guessed wrong.
        m_blocks[i / Block::size].ranks[i % Block::size] =
            rankByMotion(slot, !scene.filters.moving || scene.objects.hasMoved(slot)) |
            (partners.contains(scene.objects.typeIn(slot)) ? 0 : neverTested);
    }
}

void PclTester::testCopies(Slot querier, PairSearch& search)
{
    const TypeId type = search.scene().objects.typeIn(querier);
    if (m_rankedFor != type) rankFor(type, search.scene());
    for (std::size_t first = 0; first < m_members.size(); first += bitsAtOnce) {
        const std::span blocks(&m_blocks[first / Block::size],
                               blocksFor(std::min(bitsAtOnce, m_members.size() - first)));
        forEachBit(testBlocks(blocks, querier, m_bounds[querier], search.counts().overlapTests),
                   [&](std::size_t i) { addPair(querier, m_members[first + i], search); });
    }
}

}  // namespace broadscope
