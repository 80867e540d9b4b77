#include "core/broadphase/packed/packed.h"

#include "core/broadphase/packed/scene_sample.h"

#include <utility>

namespace broadscope {

using packed::Entry;
using packed::SortedRows;
using packed::ThreadState;

namespace {

/// Turns a test of one slot into a test of up to 64.
template <typename Test>
auto ofEachSlot(Test test)
{
    return [test](std::span<const Slot> slots) {
        Bits chosen = 0;
#pragma GCC unroll 4
        for (std::size_t i = slots.size(); i > 0; --i) chosen = 2 * chosen + bitIf(test(slots[i - 1]), 0);
        return chosen;
    };
}

constexpr auto everySlot = [](std::span<const Slot> slots) { return ~Bits{0} >> (bitsAtOnce - slots.size()); };

}  // namespace

std::unique_ptr<BroadPhase> makePacked(const BroadPhaseSettings& settings, const Space& space, SearchPolicy& /*policy*/)
{
    return std::make_unique<Packed>(settings, space);
}

Packed::Packed(const BroadPhaseSettings& settings, const Space& space)
    : m_settings(settings), m_space(space),
      m_threadPool(std::make_shared<ThreadPool>(std::clamp<std::size_t>(settings.threads, 1, limits::threads))),
      m_threadStates(m_threadPool->size()), m_bins(m_threadPool->size())
{
    m_undecided.reserve(packed::PairCollector::room);
}

bool Packed::adopt(const BroadPhaseSettings& settings, const Space& space)
{
    m_settings.fatBoxes = settings.fatBoxes;
    return settings.strategy == Strategy::Packed && settings.filters == m_settings.filters &&
           settings.threads == m_settings.threads && space == m_space;
}

template <typename Likely, typename Wanted, typename Use>
[[gnu::flatten]] void Packed::forEachBatch(const Scene& scene, std::span<const Slot> slots, std::size_t thread,
                                           std::size_t threads, Likely likely, Wanted wanted, Use use)
{
    constexpr std::size_t batchSize = packed::RowBins::bestBatch;

    const packed::EntryMaker maker(scene);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): `threadsFor` never returns 0.
    const std::size_t from = slots.size() * thread / threads;
    const std::size_t to = slots.size() * (thread + 1) / threads;
    Entry* const first = packed::roomFor(m_threadStates[thread].scratch.batch,
                                         batchSize + bitsAtOnce * packed::EntryMaker::mostPerObject);
    Entry* next = first;
    for (std::size_t place = from; place < to; place += bitsAtOnce) {
        const std::span<const Slot> some = slots.subspan(place, std::min(bitsAtOnce, to - place));
        forEachBit(likely(some), [&](std::size_t i) {
            prefetch(&scene.objects.inSlot(slots[std::min(place + i + bitsAtOnce, to - 1)]));
            if (wanted(some[i])) next = maker.make(some[i], scene.objects.inSlot(some[i]), next);
        });
        if (next >= first + batchSize) use(std::span<const Entry>(first, std::exchange(next, first)));
    }
    use(std::span<const Entry>(first, next));
}

template <typename Likely>
std::size_t Packed::distribute(const Scene& scene, std::span<const Slot> slots, const packed::RowLayout& layout,
                               Likely likely)
{
    const std::size_t threads = m_threadPool->threadsFor(slots.size());
    m_threadPool->run(threads, [&](std::size_t thread) {
        m_bins[thread].reset(layout);
        forEachBatch(
            scene, slots, thread, threads, likely,
            [&](Slot slot) { return scene.canBeInPair(scene.objects.inSlot(slot)); },
            [&](std::span<const Entry> batch) { m_bins[thread].deal(batch); });
    });
    return threads;
}

template <typename Work>
void Packed::collectPairs(PairSearch& search, std::size_t threads, Work work)
{
    for (std::size_t thread = 0; thread < threads; ++thread)
        m_threadStates[thread].collector.begin(search, thread == 0);
    m_threadPool->run(threads, [&](std::size_t thread) { work(thread, m_threadStates[thread]); });
    for (ThreadState& thread : std::span(m_threadStates).first(threads)) {
        thread.collector.deliver(search);
        m_undecided.insert(m_undecided.end(), thread.collector.undecided().begin(), thread.collector.undecided().end());
    }
}

void Packed::expectSearch()
{
    if (m_threadPool->threadsFor(m_unsettled.size()) > 1) m_threadPool->wake();
}

void Packed::file(const Scene& scene, WorkCounts& counts)
{
    if (scene.objects.slotCount() > packed::Tag::mostSlots)
        throw std::length_error("broadscope: packed holds 4,194,304 objects at most");
    m_isUnsettled.resize(scene.objects.slotCount());
    m_isSettled.resize(scene.objects.slotCount());
    packed::roomFor(m_settled, scene.objects.slotCount());
    m_unsettled.reserve(m_settled.size());
    m_besideCrowd.reserve(m_settled.size());
    unsettleChanged(scene.objects);

    // Settling pays once sorting idle objects again and again has cost as much as it would.
    const std::size_t idle = m_unsettled.size() - std::min<std::size_t>(m_unsettled.size(), counts.curious);
    m_waste += idle + m_leftBehind / 4;
    if (2 * m_waste > scene.objects.slotCount()) settle(scene, counts);

    plan(scene);
    m_unfiledTypes = m_plan.queriers;
    for (std::size_t type = 0; type < scene.objects.movedByType().size(); ++type) {
        if (scene.filters.matrix && !scene.matrix.interactsWithAny(typeAt(type))) m_unfiledTypes.set(typeAt(type));
    }
    // A crowd that only queries is not sorted in any case.
    if (m_settings.fatBoxes && m_plan.queriers.empty()) {
        m_fat.update(scene, m_unsettled, m_pairsBefore, {*m_threadPool, m_threadStates, m_bins, m_still, stillNow()},
                     counts);
    } else {
        m_fat.drop();
    }
    const packed::RowLayout layout(m_plan.layout.height(), m_fat.inUse() ? packed::RowLayout::bucketsFor(loose().size())
                                                                         : m_plan.layout.buckets());
    m_binsInUse = distribute(scene, toSort(scene.objects), layout, everySlot);
    m_moving.prepare(layout, std::span(m_bins).first(m_binsInUse),
                     m_plan.queriers.empty() ? SortedRows::Keeping::OneRowPerThread : SortedRows::Keeping::AllRows);
}

std::span<const Slot> Packed::toSort(const ObjectStore& objects)
{
    if (m_plan.queriers.empty()) return loose();
    if (std::exchange(m_typeChangesSeen, objects.typeChanges()) != objects.typeChanges()) m_unsettledSifted = 0;
    if (m_unsettledSifted == 0) m_besideCrowd.clear();
    for (const Slot slot : std::span(m_unsettled).subspan(std::exchange(m_unsettledSifted, m_unsettled.size()))) {
        if (!m_plan.queriers.contains(objects.typeIn(slot))) m_besideCrowd.push_back(slot);
    }
    return m_besideCrowd;
}

void Packed::plan(const Scene& scene)
{
    const bool aboutAsMany = m_unsettled.size() <= 2 * m_plan.population && m_plan.population <= 2 * m_unsettled.size();
    if (--m_plan.searchesLeft > 0 && aboutAsMany && (m_plan.queriers.empty() || m_plan.matrix == scene.matrix)) return;

    const packed::SceneSample sample(scene, m_unsettled);
    const TypeSet queriers = sample.queryOnlyTypes();
    if (queriers != m_plan.queriers) m_unsettledSifted = 0;
    m_plan = {sample.layout(packed::SceneSample::rowsToSweep, queriers),
              queriers,
              sample.usualLargest(queriers),
              scene.matrix,
              m_unsettled.size(),
              30};
}

void Packed::propose(PairSearch& search)
{
    m_undecided.clear();
    if (m_fat.inUse()) {
        collectPairs(search, m_fat.lists(),
                     [&](std::size_t list, ThreadState& own) { m_fat.test(list, search.scene(), own.collector); });
    }
    sweepMoving(search);
    queryRows(search);
    testUndecided(search);
    m_pairsBefore = search.counts().pairsFound;
}

void Packed::gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const
{
    const packed::Bounds wanted = packed::Bounds::of(area);
    for (const SortedRows& rows : m_still) rows.gather(wanted, found);
    if (m_fat.inUse()) m_fat.rows().gather(wanted, found);

    // The moving objects' sorted rows are not kept after the search, but their bins are.
    const packed::RowLayout::Rows rows = m_moving.layout().rowsBetween(wanted.top, wanted.bottom);
    const auto addThoseAcross = [&](std::span<const Entry> entries) {
        for (const Entry& entry : entries) {
            if (entry.bounds.left <= wanted.right && wanted.left <= entry.bounds.right)
                found.push_back(entry.tag.slot());
        }
    };
    for (const packed::RowBins& bins : std::span(m_bins).first(m_binsInUse)) {
        for (std::uint32_t row = 0; row < rows.count; ++row)
            bins.forEachPart(m_moving.layout().bucketOf(rows.first + row), addThoseAcross);
    }

    // Objects that only query others, or interact with nothing, are in no row.
    const auto isUnfiled = [&](TypeId type) { return m_unfiledTypes.contains(type); };
    bool anyUnfiled = false;
    for (std::size_t type = 0; type < scene.objects.movedByType().size(); ++type)
        anyUnfiled = anyUnfiled || isUnfiled(typeAt(type));
    for (const Slot slot : anyUnfiled ? scene.objects.visited() : std::span<const Slot>()) {
        if (isUnfiled(scene.objects.typeIn(slot))) found.push_back(slot);
    }
}

float Packed::rowHeightOf(PackedGroup group) const
{
    if (!isStill(group)) return m_moving.layout().height();
    return std::ranges::all_of(m_still, &SortedRows::empty) ? 0 : m_still[0].layout().height();
}

std::size_t Packed::widthClassOf(const Object& object) const
{
    return (object.box.width > 4 * m_usualWidth ? 1U : 0U) + (object.box.width > 64 * m_usualWidth ? 1U : 0U);
}

void Packed::unsettleChanged(const ObjectStore& objects)
{
    if (std::exchange(m_arrivalsSeen, objects.arrivals()) == objects.arrivals()) return;
    for (const Slot slot : objects.changed()) {
        if (m_isUnsettled[slot] != 0) continue;
        m_isUnsettled[slot] = 1;
        m_unsettled.push_back(slot);
        if (m_isSettled[slot]) ++m_leftBehind;
        m_isSettled[slot] = false;
    }
}

void Packed::settle(const Scene& scene, WorkCounts& counts)
{
    m_fat.drop();
    m_unsettled.clear();
    m_unsettledSifted = 0;
    std::size_t count = 0;
    for (Slot slot = 0; slot < scene.objects.slotCount(); ++slot) {
        const Object& object = scene.objects.inSlot(slot);
        const bool curious = scene.isCurious(object);
        m_isUnsettled[slot] = curious ? 1 : 0;
        m_isSettled[slot] = !curious && scene.canBeInPair(object);
        if (curious) m_unsettled.push_back(slot);
        if (m_isSettled[slot]) m_settled[count++] = slot;
    }
    m_arrivalsSeen.reset();
    m_leftBehind = 0;
    m_waste = 0;
    counts.refiled += count;

    const std::span<const Slot> settled(m_settled.data(), count);
    m_fat.noteStill(scene.objects, settled);
    const packed::SceneSample sample(scene, settled);
    m_usualWidth = sample.middleWidth();
    const packed::RowLayout layout = sample.layout(packed::SceneSample::rowsToProbe);
    for (std::size_t widthClass = 0; widthClass < widthClasses; ++widthClass) {
        const std::size_t threads =
            distribute(scene, settled, layout,
                       ofEachSlot([&](Slot slot) { return widthClassOf(scene.objects.inSlot(slot)) == widthClass; }));
        const auto bins = std::span(m_bins).first(threads);
        SortedRows& rows = m_still[widthClass];
        rows.prepare(layout, bins, SortedRows::Keeping::AllRows);
        m_threadPool->run(threads, [&](std::size_t thread) {
            const auto [from, to] = rows.shareOf(thread, threads);
            for (std::uint32_t bucket = from; bucket < to; ++bucket)
                rows.sortRow(bucket, bins, thread, m_threadStates[thread].scratch);
        });
    }
}

void Packed::sweepMoving(PairSearch& search)
{
    collectPairs(search, m_binsInUse, [this](std::size_t thread, ThreadState& own) {
        const auto [from, to] = m_moving.shareOf(thread, m_binsInUse);
        for (std::uint32_t bucket = from; bucket < to; ++bucket) {
            m_moving.sortRow(bucket, std::span(m_bins).first(m_binsInUse), thread, own.scratch);
            m_moving.sweepRow(bucket, own.collector);
        }
    });
}

void Packed::queryRows(PairSearch& search)
{
    const Scene& scene = search.scene();
    const std::size_t threads = m_threadPool->threadsFor(loose().size());
    const auto probe = [&](const SortedRows& rows, const std::vector<bool>* current, auto likely, auto asks) {
        if (rows.empty()) return;
        collectPairs(search, threads, [&](std::size_t thread, ThreadState& own) {
            forEachBatch(scene, loose(), thread, threads, likely, asks,
                         [&](std::span<const Entry> batch) { rows.probe(batch, current, own.scratch, own.collector); });
        });
    };
    if (m_fat.inUse()) {
        collectPairs(search, threads, [&](std::size_t thread, ThreadState& own) {
            forEachBatch(
                scene, loose(), thread, threads, everySlot,
                [&](Slot slot) { return scene.canBeInPair(scene.objects.inSlot(slot)); },
                [&](std::span<const Entry> batch) {
                    m_fat.rows().probeFat(batch, m_fat.bounds(), own.scratch, own.collector);
                });
        });
    }
    if (!m_plan.queriers.empty()) {
        m_moving.markIn(m_occupancy, m_plan.smallQuerier, m_threadStates[0].scratch);
        const packed::EntryMaker maker(scene);
        const auto asks = [&](Slot slot) {
            return m_plan.queriers.contains(scene.objects.typeIn(slot)) && scene.takesPart(scene.objects.inSlot(slot));
        };
        const auto areInexact = ofEachSlot([&](Slot slot) { return !maker.isExact(scene.objects.inSlot(slot)); });
        const auto mayBeNear = [&](std::span<const Slot> slots) {
            return m_occupancy.mayOverlapAmong(slots, &scene.objects.inSlot(0)) |
                   (maker.allAreExact() ? 0 : areInexact(slots));
        };
        probe(m_moving, nullptr, mayBeNear, asks);
    }
    for (const SortedRows& rows : m_still)
        probe(rows, stillNow(), ofEachSlot([&](Slot slot) { return scene.objects.hasMoved(slot); }),
              [&](Slot slot) { return scene.isCurious(scene.objects.inSlot(slot)); });
}

void Packed::testUndecided(PairSearch& search)
{
    // Two objects that seams have cut may meet in several of their pieces.
    if (m_space.wraps()) {
        std::ranges::sort(m_undecided);
        m_undecided.erase(std::unique(m_undecided.begin(), m_undecided.end()), m_undecided.end());
    }
    for (std::size_t i = 0; i < m_undecided.size(); ++i) {
        const auto [one, other] = m_undecided[std::min(i + 12, m_undecided.size() - 1)];
        for (const Slot slot : {one, other}) {
            prefetch(&search.scene().objects.inSlot(slot));
            prefetch(&search.scene().objects.inSlot(slot).life);
        }
        search.considerOnce(m_undecided[i].first, m_undecided[i].second);
    }
}

}  // namespace broadscope
