#pragma once

#include "core/broadphase/packed/candidate_keys.h"
#include "core/broadphase/packed/compare.h"
#include "core/broadphase/pair_search.h"

namespace broadscope::packed {

struct Overlap {
    Tag a;
    Tag b;
    bool counts = false;  ///< Not if it belongs to another row, or one of the boxes was left behind.
};

/// What one thread makes of overlapping entries. Two exact ones are a pair, since comparing them was the overlap test.
/// Any others are left for `PairSearch` to decide, and so is everything while it is being watched.
class PairCollector {
public:
    /// Starts collecting for a search. The first thread writes straight into the search's own list.
    void begin(PairSearch& search, bool first)
    {
        m_scene = &search.scene();
        m_trustsExact = search.acceptsFoundPairs();
        m_ownPairs.clear();
        m_ownPairs.reserve(first ? 0 : room);
        m_undecided.clear();
        m_undecided.reserve(room);
        m_pairs = first ? &search.foundPairs() : &m_ownPairs;
        m_pairsBefore = m_pairs->size();
        m_comparisons = 0;
        m_waitingCount = 0;
        m_candidates = nullptr;
    }

    /// Starts collecting candidates instead: any overlapping entries whose types interact, curious or not. They go to
    /// the front of `keys`. It throws `TooManyPairs` on finding more than `most`.
    void beginCandidates(const Scene& scene, KeyFormat format, CandidateKeys& keys, std::size_t most)
    {
        m_scene = &scene;
        m_format = format;
        m_candidates = &keys;
        m_candidateCount = 0;
        m_mostCandidates = most;
        m_comparisons = 0;
    }

    [[nodiscard]] std::size_t candidateCount() const { return m_candidateCount; }
    [[nodiscard]] Count comparisons() const { return m_comparisons; }
    [[nodiscard]] bool trustsExact() const { return m_trustsExact; }

    /// Adds candidates that need no further test, as pairs.
    [[gnu::flatten]] void addPairs(std::span<const CandidateKey> keys, KeyFormat format)
    {
        constexpr std::size_t ahead = 24;
        const ObjectStore& objects = m_scene->objects;
        std::vector<Pair>& pairs = *m_pairs;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            objects.prefetchId(format.higherIn(keys[std::min(i + ahead, keys.size() - 1)]));
            Pair& pair = pairs.emplace_back();
            pair.a = objects.idOf(format.lowerIn(keys[i]));
            pair.b = objects.idOf(format.higherIn(keys[i]));
            prefetch(&pair, 2 * bitsAtOnce);
        }
        requireWithinLimit(pairs);
    }

    /// Leaves two objects for `PairSearch` to decide.
    void defer(Slot a, Slot b)
    {
        // One pair can come up once for each piece that the seams cut an object into.
        if (m_undecided.size() / EntryMaker::mostPerObject > m_scene->pairLimit) throw TooManyPairs(a);
        m_undecided.emplace_back(a, b);
    }

    /// Turns matches into pairs. `overlapOf(question, place)` returns the two entries that a lane stands for. Each
    /// round takes one lane from every match.
    template <typename OverlapOf>
    [[gnu::flatten]] void gather(Matches& matches, Bits found, OverlapOf overlapOf)
    {
        while (found != 0) {
            Bits counted = 0;
            Bits again = 0;
            forEachBit(found, [&](std::size_t i) {
                const auto [question, first, lanes] = matches[i];
                const Overlap overlap =
                    overlapOf(question, first + static_cast<std::uint32_t>(std::countr_zero(lanes)));
                m_overlapping[i] = {overlap.a, overlap.b};
                counted |= bitIf(overlap.counts, i);
                matches[i].lanes = lanes & (lanes - 1);
                again |= bitIf((lanes & (lanes - 1)) != 0, i);
            });
            m_candidates != nullptr ? takeCandidates(counted) : take(counted);
            found = again;
        }
    }

    void countComparisons(Count comparisons) { m_comparisons += comparisons; }

    /// Adds the collected pairs and counts to the search.
    void deliver(PairSearch& search)
    {
        flush();
        search.counts().comparisons += m_comparisons;
        search.counts().overlapTests += m_pairs->size() - m_pairsBefore;
        search.counts().pairsFound += m_pairs->size() - m_pairsBefore;
        search.foundPairs().insert(search.foundPairs().end(), m_ownPairs.begin(), m_ownPairs.end());
        requireWithinLimit(search.foundPairs());
    }

    [[nodiscard]] std::span<const std::pair<Slot, Slot>> undecided() const { return m_undecided; }
    /// An older name of `undecided`.
    [[nodiscard]] std::span<const std::pair<Slot, Slot>> doubtful() const { return undecided(); }

    static constexpr std::size_t room = 4096;

private:
    [[gnu::noinline]] void defer(Tag a, Tag b)
    {
        if (!m_scene->filters.matrix || m_scene->partners[indexOf(a.type())].contains(b.type()))
            defer(a.slot(), b.slot());
    }

    void takeCandidates(Bits counted)
    {
        if (m_candidateCount + bitsAtOnce > m_candidates->size()) {
            if (m_candidateCount > m_mostCandidates) throw TooManyPairs(m_overlapping[0].first.slot());
            roomFor(*m_candidates, m_candidateCount * 3 / 2 + bitsAtOnce);
        }
        const auto& partners = m_scene->partners;
        const bool anyType = !m_scene->filters.matrix;
        const KeyFormat format = m_format;
        CandidateKey* next = m_candidates->data() + m_candidateCount;
        forEachBit(counted, [&](std::size_t i) {
            Tag a = m_overlapping[i].first;
            Tag b = m_overlapping[i].second;
            Tag::putInOrder(a, b);
            if (partners[indexOf(a.type())].contains(b.type()) || anyType) *next++ = format.keyOf(a.slot(), b.slot());
        });
        m_candidateCount = static_cast<std::size_t>(next - m_candidates->data());
    }

    void take(Bits counted)
    {
        const auto& partners = m_scene->partners;
        const bool trusts = m_trustsExact;
        Pair* next = m_waiting.data() + m_waitingCount;
        forEachBit(counted, [&](std::size_t i) {
            Tag a = m_overlapping[i].first;
            Tag b = m_overlapping[i].second;
            Tag::putInOrder(a, b);
            if (!trusts || !Tag::bothExact(a, b)) return defer(a, b);
            if (!Tag::eitherCurious(a, b) || !partners[indexOf(a.type())].contains(b.type())) return;
            next->a = a.id();
            next++->b = b.id();
        });
        m_waitingCount = static_cast<std::size_t>(next - m_waiting.data());
        if (m_waitingCount + bitsAtOnce > m_waiting.size()) flush();
    }

    void requireWithinLimit(const std::vector<Pair>& pairs) const
    {
        if (pairs.size() > m_scene->pairLimit) throw TooManyPairs(pairs.back().a.slot);
    }

    void flush()
    {
        m_pairs->insert(m_pairs->end(), m_waiting.data(), m_waiting.data() + std::exchange(m_waitingCount, 0));
        requireWithinLimit(*m_pairs);
    }

    std::array<std::pair<Tag, Tag>, bitsAtOnce> m_overlapping;
    std::array<Pair, 4 * bitsAtOnce> m_waiting;
    std::size_t m_waitingCount = 0;
    const Scene* m_scene = nullptr;
    bool m_trustsExact = false;
    std::vector<Pair>* m_pairs = nullptr;
    std::size_t m_pairsBefore = 0;
    Count m_comparisons = 0;
    std::vector<Pair> m_ownPairs;
    std::vector<std::pair<Slot, Slot>> m_undecided;

    CandidateKeys* m_candidates = nullptr;  ///< Null while it collects pairs.
    KeyFormat m_format;
    std::size_t m_candidateCount = 0;
    std::size_t m_mostCandidates = 0;
};

}  // namespace broadscope::packed
