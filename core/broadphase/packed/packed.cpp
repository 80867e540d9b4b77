#include "core/broadphase/packed/packed.h"

#include "core/broadphase/packed/survey.h"

#include <utility>

namespace broadscope {

using packed::Entry;
using packed::Shelves;

Packed::Packed(const BroadPhaseSettings& settings, const Space& space)
    : m_settings(settings), m_space(space), m_crew(std::clamp<std::size_t>(settings.threads, 1, limits::threads)),
      m_hands(m_crew.size()), m_bins(m_crew.size())
{
    m_doubtful.reserve(packed::Harvest::room);
}

bool Packed::adopt(const BroadPhaseSettings& settings, const Space& space)
{
    return settings.strategy == Strategy::Packed && settings.filters == m_settings.filters &&
           settings.threads == m_settings.threads && space == m_space;
}

template <typename Likely, typename Wanted, typename Use>
[[gnu::flatten]] void Packed::forEachBatch(const Scene& scene, std::span<const Slot> slots, std::size_t hand,
                                           std::size_t hands, Likely likely, Wanted wanted, Use use)
{
    constexpr std::size_t batchSize = 4096;

    const packed::EntryMaker maker(scene);
    const std::size_t from = slots.size() * hand / hands;
    const std::size_t to = slots.size() * (hand + 1) / hands;
    Entry* const first =
        packed::roomFor(m_hands[hand].scratch.batch, batchSize + bitsAtOnce * packed::EntryMaker::mostPerObject);
    Entry* next = first;
    for (std::size_t place = from; place < to; place += bitsAtOnce) {
        const std::span<const Slot> some = slots.subspan(place, std::min(bitsAtOnce, to - place));
        Bits chosen = 0;
#pragma GCC unroll 4
        for (std::size_t i = some.size(); i > 0; --i) chosen = 2 * chosen + bitIf(likely(some[i - 1]), 0);
        forEachBit(chosen, [&](std::size_t i) {
            prefetch(&scene.objects.inSlot(slots[std::min(place + i + bitsAtOnce, to - 1)]));
            if (wanted(some[i])) next = maker.make(some[i], scene.objects.inSlot(some[i]), next);
        });
        if (next >= first + batchSize) use(std::span<const Entry>(first, std::exchange(next, first)));
    }
    use(std::span<const Entry>(first, next));
}

template <typename Likely>
std::size_t Packed::deal(const Scene& scene, std::span<const Slot> slots, const packed::RowLayout& layout,
                         Likely likely)
{
    const std::size_t hands = handsFor(slots.size());
    m_crew.run(hands, [&](std::size_t hand) {
        m_bins[hand].reset(layout);
        forEachBatch(
            scene, slots, hand, hands, likely, [&](Slot slot) { return scene.canBeInPair(scene.objects.inSlot(slot)); },
            [&](std::span<const Entry> batch) { m_bins[hand].deal(batch); });
    });
    return hands;
}

template <typename Work>
void Packed::harvest(PairSearch& search, std::size_t hands, Work work)
{
    for (std::size_t hand = 0; hand < hands; ++hand) m_hands[hand].harvest.begin(search, hand == 0);
    m_crew.run(hands, [&](std::size_t hand) { work(hand, m_hands[hand]); });
    for (Hand& hand : std::span(m_hands).first(hands)) {
        hand.harvest.deliver(search);
        m_doubtful.insert(m_doubtful.end(), hand.harvest.doubtful().begin(), hand.harvest.doubtful().end());
    }
}

void Packed::expectSearch()
{
    if (handsFor(m_loose.size()) > 1) m_crew.rouse();
}

void Packed::file(const Scene& scene, WorkCounts& counts)
{
    if (scene.objects.slotCount() > packed::Tag::mostSlots)
        throw std::length_error("broadscope: packed holds 4,194,304 objects at most");
    m_isLoose.resize(scene.objects.slotCount());
    m_isSettled.resize(scene.objects.slotCount());
    packed::roomFor(m_settled, scene.objects.slotCount());
    m_loose.reserve(m_settled.size());
    loosen(scene.objects);

    // Settling pays once sorting idle objects again and again has cost as much as it would.
    const std::size_t idle = m_loose.size() - std::min<std::size_t>(m_loose.size(), counts.curious);
    m_waste += idle + m_leftBehind / 4;
    if (2 * m_waste > scene.objects.slotCount()) settle(scene, counts);

    plan(scene);
    m_binsInUse = deal(scene, m_loose, m_plan.layout, [&scene, askers = m_plan.askers](Slot slot) {
        return !askers.contains(scene.objects.typeIn(slot));
    });
    m_moving.prepare(m_plan.layout, std::span(m_bins).first(m_binsInUse),
                     m_plan.askers.empty() ? Shelves::Keeping::OneRowAHand : Shelves::Keeping::AllRows);
}

void Packed::plan(const Scene& scene)
{
    const bool aboutAsMany = m_loose.size() <= 2 * m_plan.population && m_plan.population <= 2 * m_loose.size();
    if (--m_plan.searchesLeft > 0 && aboutAsMany && (m_plan.askers.empty() || m_plan.matrix == scene.matrix)) return;

    const packed::Survey survey(scene, m_loose);
    const TypeSet askers = survey.crowdThatOnlyAsks();
    m_plan = {survey.layout(packed::Survey::rowsToSweep, askers),
              askers,
              survey.usualLargest(askers),
              scene.matrix,
              m_loose.size(),
              30};
}

void Packed::propose(PairSearch& search)
{
    m_doubtful.clear();
    sweepMoving(search);
    askAround(search);
    decideDoubtful(search);
}

float Packed::rowHeightOf(PackedGroup group) const
{
    if (group < PackedGroup::Still) return m_moving.layout().height();
    return std::ranges::all_of(m_still, &Shelves::empty) ? 0 : m_still[0].layout().height();
}

/// A thread is worth waking only for a few thousand objects.
std::size_t Packed::handsFor(std::size_t objects) const
{
    return std::clamp<std::size_t>(objects / 2048, 1, m_crew.size());
}

std::size_t Packed::widthClassOf(const Object& object) const
{
    return (object.box.width > 4 * m_usualWidth ? 1U : 0U) + (object.box.width > 64 * m_usualWidth ? 1U : 0U);
}

void Packed::loosen(const ObjectStore& objects)
{
    if (std::exchange(m_arrivalsSeen, objects.arrivals()) == objects.arrivals()) return;
    for (const Slot slot : objects.changed()) {
        if (m_isLoose[slot] != 0) continue;
        m_isLoose[slot] = 1;
        m_loose.push_back(slot);
        if (m_isSettled[slot]) ++m_leftBehind;
        m_isSettled[slot] = false;
    }
}

void Packed::settle(const Scene& scene, WorkCounts& counts)
{
    m_loose.clear();
    std::size_t count = 0;
    for (Slot slot = 0; slot < scene.objects.slotCount(); ++slot) {
        const Object& object = scene.objects.inSlot(slot);
        const bool curious = scene.isCurious(object);
        m_isLoose[slot] = curious ? 1 : 0;
        m_isSettled[slot] = !curious && scene.canBeInPair(object);
        if (curious) m_loose.push_back(slot);
        if (m_isSettled[slot]) m_settled[count++] = slot;
    }
    m_arrivalsSeen.reset();
    m_leftBehind = 0;
    m_waste = 0;
    counts.refiled += count;

    const std::span<const Slot> settled(m_settled.data(), count);
    const packed::Survey survey(scene, settled);
    m_usualWidth = survey.middleWidth();
    const packed::RowLayout layout = survey.layout(packed::Survey::rowsToProbe);
    for (std::size_t widthClass = 0; widthClass < widthClasses; ++widthClass) {
        const std::size_t hands = deal(
            scene, settled, layout, [&](Slot slot) { return widthClassOf(scene.objects.inSlot(slot)) == widthClass; });
        const auto bins = std::span(m_bins).first(hands);
        Shelves& shelves = m_still[widthClass];
        shelves.prepare(layout, bins, Shelves::Keeping::AllRows);
        m_crew.run(hands, [&](std::size_t hand) {
            const auto [from, to] = shelves.shareOf(hand, hands);
            for (std::uint32_t shelf = from; shelf < to; ++shelf)
                shelves.sortRow(shelf, bins, hand, m_hands[hand].scratch);
        });
    }
}

void Packed::sweepMoving(PairSearch& search)
{
    harvest(search, m_binsInUse, [this](std::size_t hand, Hand& own) {
        const auto [from, to] = m_moving.shareOf(hand, m_binsInUse);
        for (std::uint32_t shelf = from; shelf < to; ++shelf) {
            m_moving.sortRow(shelf, std::span(m_bins).first(m_binsInUse), hand, own.scratch);
            m_moving.sweepRow(shelf, own.harvest);
        }
    });
}

void Packed::askAround(PairSearch& search)
{
    const Scene& scene = search.scene();
    const std::size_t hands = handsFor(m_loose.size());
    const auto probe = [&](const Shelves& shelves, const std::vector<bool>* current, auto likely, auto asks) {
        if (shelves.empty()) return;
        harvest(search, hands, [&](std::size_t hand, Hand& own) {
            forEachBatch(scene, m_loose, hand, hands, likely, asks, [&](std::span<const Entry> batch) {
                shelves.probe(batch, current, own.scratch, own.harvest);
            });
        });
    };
    if (!m_plan.askers.empty()) {
        m_moving.markIn(m_occupancy, m_plan.smallAsker, m_hands[0].scratch);
        const packed::EntryMaker maker(scene);
        const auto asks = [&](Slot slot) {
            return m_plan.askers.contains(scene.objects.typeIn(slot)) && scene.takesPart(scene.objects.inSlot(slot));
        };
        const auto isNear = [objects = &scene.objects.inSlot(0), &map = m_occupancy](Slot slot) {
            prefetch(objects + slot, 2 * bitsAtOnce);
            return map.mayOverlap(objects[slot].box);
        };
        if (maker.allAreExact()) {
            probe(m_moving, nullptr, isNear, asks);
        } else {
            probe(
                m_moving, nullptr,
                [&](Slot slot) { return isNear(slot) || !maker.isExact(scene.objects.inSlot(slot)); }, asks);
        }
    }
    for (const Shelves& shelves : m_still)
        probe(
            shelves, m_leftBehind > 0 ? &m_isSettled : nullptr, [&](Slot slot) { return scene.objects.hasMoved(slot); },
            [&](Slot slot) { return scene.isCurious(scene.objects.inSlot(slot)); });
}

void Packed::decideDoubtful(PairSearch& search)
{
    // Two objects that seams have cut may meet in several of their pieces.
    if (m_space.wraps()) {
        std::ranges::sort(m_doubtful);
        m_doubtful.erase(std::unique(m_doubtful.begin(), m_doubtful.end()), m_doubtful.end());
    }
    for (std::size_t i = 0; i < m_doubtful.size(); ++i) {
        const auto [one, other] = m_doubtful[std::min(i + 12, m_doubtful.size() - 1)];
        for (const Slot slot : {one, other}) {
            prefetch(&search.scene().objects.inSlot(slot));
            prefetch(&search.scene().objects.inSlot(slot).life);
        }
        search.considerOnce(m_doubtful[i].first, m_doubtful[i].second);
    }
}

}  // namespace broadscope
