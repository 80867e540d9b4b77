#pragma once

#include "core/base/bits.h"
#include "core/broadphase/pair.h"
#include "core/broadphase/pair_limit.h"
#include "core/broadphase/search_observer.h"
#include "core/broadphase/search_policy.h"
#include "core/broadphase/work_counts.h"

#include <optional>
#include <vector>

namespace broadscope {

/// One search for pairs. A strategy proposes candidates; the filters and the exact test are here, the same for all.
class PairSearch {
public:
    PairSearch(const Scene& scene, const SearchPolicy& policy, WorkCounts& counts, std::vector<Pair>& pairs,
               SearchObserver* observer)
        : m_scene(scene), m_counts(counts), m_pairs(pairs), m_observer(observer), m_asksOnce(policy.asksOnce()),
          m_anySwept(!scene.swept.empty()), m_isPlain(acceptsFoundPairs() && !m_anySwept && !scene.space.wraps())
    {}

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] WorkCounts& counts() { return m_counts; }

    template <typename Ask>
    void forEachCurious(Ask ask) const
    {
        for (const Slot slot : m_scene.objects.visited()) {
            if (looksForPairs(slot) && m_scene.isCurious(m_scene.objects.inSlot(slot))) ask(slot);
        }
    }

    /// Tells the observer, if there is one, that an object's query begins.
    void beginQuery(Slot querier)
    {
        m_querier = querier;
        if (m_observer != nullptr) m_observer->queryBegins(querier);
    }

    void notePclRebuilt()
    {
        if (m_observer != nullptr) m_observer->pclRebuilt();
    }

    /// Filters and tests a curious object's candidates. A strategy must pass it every object that it may overlap, and
    /// none twice.
    void consider(Slot querier, Slot other) { consider(querier, {&other, 1}); }

    void consider(Slot querier, std::span<const Slot> others)
    {
        const ObjectStore& objects = m_scene.objects;
        const TypeSet& partners =
            m_scene.filters.matrix ? m_scene.partners[indexOf(objects.typeIn(querier))] : m_everyType;
        // Two curious objects find each other, so only the lower slot tests. This is the lowest slot that is the
        // querier's to test, among still objects and among those that have moved.
        const std::array<Slot, 2> lowestAmong{m_asksOnce && !m_scene.filters.moving ? querier : 0,
                                              m_asksOnce ? querier : 0};
        for (std::size_t from = 0; from < others.size(); from += bitsAtOnce) {
            const std::span<const Slot> some = others.subspan(from, std::min(bitsAtOnce, others.size() - from));
            Bits toTest = 0;
            for (std::size_t i = 0; i < some.size(); ++i) {
                const Slot other = some[i];
                const Slot lowest = lowestAmong[objects.hasMoved(other) ? 1 : 0];
                toTest |= bitIf(other >= lowest, i) & bitIf(other != querier, i) &
                          bitIf(partners.contains(objects.typeIn(other)), i);
            }
            std::size_t count = 0;
            forEachBit(toTest, [&](std::size_t i) { m_toTest[count++] = some[i]; });
            test(querier, {m_toTest.data(), count});
        }
    }

    /// Filters and tests two objects, for a strategy that meets any two only once. They may be in either order, and
    /// need not be curious.
    void considerOnce(Slot one, Slot another)
    {
        if (one == another || !passesMatrix(one, another)) return;
        if (looksForPairs(one)) testAsQuery(one, another);
        if ((!looksForPairs(one) || !m_asksOnce) && looksForPairs(another)) testAsQuery(another, one);
    }

    /// Returns true if a strategy may do the exact test itself, add to `foundPairs`, and count that. It may not while
    /// an observer watches the tests, or while a filter is off and its extra tests must be made.
    [[nodiscard]] bool acceptsFoundPairs() const
    {
        return m_observer == nullptr && m_asksOnce && m_scene.filters.active && m_scene.filters.matrix;
    }
    [[nodiscard]] std::vector<Pair>& foundPairs() { return m_pairs; }

    /// Returns true if it accepts found pairs, and the exact test is no more than comparing two boxes.
    [[nodiscard]] bool isPlain() const { return m_isPlain; }

    /// Adds two active objects that interact and overlap.
    void addFoundPair(Slot querier, Slot other, bool inPassing = false)
    {
        if (m_pairs.size() >= m_scene.pairLimit) throw TooManyPairs(querier);
        ++m_counts.pairsFound;
        Pair& pair = m_pairs.emplace_back();
        pair.a = m_scene.objects.idOf(std::min(querier, other));
        pair.b = m_scene.objects.idOf(std::max(querier, other));
        pair.inPassing = inPassing;
    }

private:
    /// Returns true if an object that can be in a pair is curious.
    [[nodiscard]] bool looksForPairs(Slot slot) const
    {
        return !m_scene.filters.moving || m_scene.objects.hasMoved(slot);
    }

    [[nodiscard]] bool passesMatrix(Slot a, Slot b) const
    {
        return !m_scene.filters.matrix ||
               m_scene.partners[indexOf(m_scene.objects.typeIn(a))].contains(m_scene.objects.typeIn(b));
    }

    void testAsQuery(Slot querier, Slot other)
    {
        if (m_querier != querier) beginQuery(querier);
        test(querier, {&other, 1});
    }

    void test(Slot querierSlot, std::span<const Slot> others)
    {
        if (others.empty()) return;
        m_counts.overlapTests += others.size();
        if (m_observer != nullptr) m_observer->overlapsTested(querierSlot, others);
        const Object& querier = m_scene.objects.inSlot(querierSlot);
        const Box box = querier.box;
        if (!m_anySwept && !m_scene.space.wraps()) {
            Bits hits = 0;
            for (std::size_t i = 0; i < others.size(); ++i)
                hits |= bitIf(overlaps(box, m_scene.objects.inSlot(others[i]).box), i);
            return forEachBit(hits, [&](std::size_t i) { report(querierSlot, others[i], false); });
        }
        for (const Slot otherSlot : others) {
            const Object& other = m_scene.objects.inSlot(otherSlot);
            const bool inPassing = !overlaps(box, other.box, m_scene.space);
            if (!inPassing || (m_anySwept && metInPassing(querier, other))) report(querierSlot, otherSlot, inPassing);
        }
    }

    [[gnu::noinline]] void report(Slot querierSlot, Slot otherSlot, bool inPassing)
    {
        const Object& querier = m_scene.objects.inSlot(querierSlot);
        const Object& other = m_scene.objects.inSlot(otherSlot);
        // What a switched-off filter let through is dismissed now, after the test has been paid for.
        if (!querier.active || !other.active || !m_scene.matrix.interacts({querier.type, other.type})) return;
        addFoundPair(querierSlot, otherSlot, inPassing);
    }

    [[nodiscard]] bool metInPassing(const Object& a, const Object& b) const
    {
        const bool swept = m_scene.swept.contains(a.type) || m_scene.swept.contains(b.type);
        return swept && (a.travelled() || b.travelled()) &&
               meetOnTheWay(m_scene.reach(a), m_scene.reach(b), m_scene.space);
    }

    const Scene& m_scene;
    WorkCounts& m_counts;
    std::vector<Pair>& m_pairs;
    SearchObserver* m_observer;
    bool m_asksOnce;
    bool m_anySwept;
    bool m_isPlain;
    TypeSet m_everyType = TypeSet::all();
    std::optional<Slot> m_querier;
    std::array<Slot, bitsAtOnce> m_toTest{};
};

}  // namespace broadscope
