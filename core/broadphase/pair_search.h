#pragma once

#include "core/broadphase/pair.h"
#include "core/broadphase/search_observer.h"
#include "core/broadphase/search_policy.h"
#include "core/broadphase/work_counts.h"

#include <vector>

namespace broadscope {

/// One search for pairs. A strategy proposes candidates; the filters and the exact test are here, the same for all.
class PairSearch {
public:
    PairSearch(const Scene& scene, const SearchPolicy& policy, WorkCounts& counts, std::vector<Pair>& pairs,
               SearchObserver* observer)
        : m_scene(scene), m_counts(counts), m_pairs(pairs), m_observer(observer), m_asksOnce(policy.asksOnce())
    {}

    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] WorkCounts& counts() { return m_counts; }

    template <typename Ask>
    void forEachCurious(Ask ask) const
    {
        for (const Slot slot : m_scene.objects.visited()) {
            if (m_scene.isCurious(m_scene.objects.inSlot(slot))) ask(slot);
        }
    }

    /// For the observer's sake.
    void beginQuery(Slot asker)
    {
        if (m_observer != nullptr) m_observer->queryBegins(asker);
    }

    void notePclRebuilt()
    {
        if (m_observer != nullptr) m_observer->pclRebuilt();
    }

    /// A curious object must be offered everything that it may overlap, and nothing twice.
    void consider(Slot askerSlot, Slot otherSlot)
    {
        const Object& asker = m_scene.objects.inSlot(askerSlot);
        const Object& other = m_scene.objects.inSlot(otherSlot);
        if (otherSlot == askerSlot || !m_scene.takesPart(other)) return;
        // Two curious objects find each other, so only the lower slot asks.
        if (otherSlot < askerSlot && m_scene.isCurious(other) && m_asksOnce) return;
        const TypePair cell(asker.type, other.type);
        if (m_scene.filters.matrix && !m_scene.matrix.interacts(cell)) return;

        ++m_counts.overlapTests;
        if (m_observer != nullptr) m_observer->overlapTested(askerSlot, otherSlot);
        const bool inPassing = !overlaps(asker.box, other.box, m_scene.space);
        if (inPassing && !metInPassing(asker, other)) return;

        // What a switched-off filter let through is dismissed now, after the test has been paid for.
        if (!asker.active || !other.active || !m_scene.matrix.interacts(cell)) return;
        ++m_counts.pairsFound;
        m_pairs.push_back({m_scene.objects.idOf(std::min(askerSlot, otherSlot)),
                           m_scene.objects.idOf(std::max(askerSlot, otherSlot)), inPassing});
    }

private:
    [[nodiscard]] bool metInPassing(const Object& a, const Object& b) const
    {
        const bool swept = m_scene.swept.contains(a.type) || m_scene.swept.contains(b.type);
        return swept && (a.travelled() || b.travelled()) && meetOnTheWay(a.path(), b.path(), m_scene.space);
    }

    const Scene& m_scene;
    WorkCounts& m_counts;
    std::vector<Pair>& m_pairs;
    SearchObserver* m_observer;
    bool m_asksOnce;
};

}  // namespace broadscope
