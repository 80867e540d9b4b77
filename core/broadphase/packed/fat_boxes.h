#pragma once

#include "core/broadphase/packed/fitting_policy.h"
#include "core/broadphase/packed/thread_state.h"

namespace broadscope::packed {

/// Saves sorting the moving objects on every frame. Each gets a fat box, which is its box stretched along its motion.
/// The fat boxes are sorted and swept once, and those that overlap are kept as candidates. While two objects stay in
/// their fat boxes, they can only be a pair if they are a candidate, so a search has only to test that list.
///
/// An object that leaves its fat box, or has none, is loose. The caller finds the pairs of loose objects in its usual
/// way, and also looks them up here.
class FatBoxes {
public:
    /// What is borrowed from the strategy. `stillNow` is as for `SortedRows::probe`.
    struct Tools {
        ThreadPool& pool;
        std::span<ThreadState> threads;
        std::span<RowBins> bins;
        std::span<const SortedRows> still;
        const std::vector<bool>* stillNow = nullptr;
    };

    /// Called before each search, with all the objects that are not in the still rows. Between calls of `drop`, that
    /// list may only grow at its end. `pairsBefore` is how many pairs the last search found.
    void update(const Scene& scene, std::span<const Slot> unsettled, Count pairsBefore, const Tools& tools,
                WorkCounts& counts);

    /// Gives up the fat boxes, because the still rows are about to change.
    void drop() { m_inUse = false; }
    /// Notes the boxes of the objects that have just been put in the still rows.
    void noteStill(const ObjectStore& objects, std::span<const Slot> slots);

    [[nodiscard]] bool inUse() const { return m_inUse; }

    // The rest need `inUse`.

    [[nodiscard]] std::span<const Slot> loose() const { return m_loose; }
    /// Returns true if an object that is not in the still rows is in its fat box.
    [[nodiscard]] bool holds(Slot slot) const { return !std::isnan(m_bounds[slot].left); }
    [[nodiscard]] const SortedRows& rows() const { return m_rows; }
    /// Returns what each object covers now, by slot. A loose object's bounds overlap nothing.
    [[nodiscard]] const Bounds* bounds() const { return m_bounds.data(); }

    /// The candidates are in this many lists, one for each thread.
    [[nodiscard]] std::size_t lists() const { return m_listsInUse; }
    [[nodiscard]] std::size_t candidateCount() const;
    /// Tests one list. Its pairs come in the order of their slots, and after those of the list before.
    void test(std::size_t list, const Scene& scene, PairCollector& collector) const;

private:
    struct alignas(128) Share {
        CandidateKeys candidates;
        CandidateKeys spare;
        std::size_t candidateCount = 0;
        LargeVector<Entry> fat;
        std::size_t fatCount = 0;
        std::vector<Slot> newlyLoose;
        bool allMoved = true;
    };

    void check(const Scene& scene, Share& share);
    void gatherLoose();

    [[nodiscard]] bool fit(const Scene& scene, std::span<const Slot> slots, const Fitting& fitting, const Tools& tools,
                           WorkCounts& counts);
    void fitShare(const Scene& scene, std::span<const Slot> slots, const Fitting& fitting, Share& share);
    void findCandidates(const Scene& scene, const RowLayout& layout, const Tools& tools, WorkCounts& counts);
    void sortCandidates(const Tools& tools);

    FittingPolicy m_policy;
    bool m_inUse = false;
    TypeMatrix m_matrix;  ///< As it was when the candidates were found.
    KeyFormat m_format;
    std::vector<Share> m_shares;
    std::size_t m_listsInUse = 0;
    SortedRows m_rows;
    LargeVector<Bounds> m_bounds;
    std::vector<Slot> m_loose;
    std::size_t m_looseFromTheStart = 0;
    std::size_t m_unsettledSeen = 0;
};

}  // namespace broadscope::packed
