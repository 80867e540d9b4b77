#pragma once

#include "core/base/crew.h"
#include "core/broadphase/broad_phase.h"
#include "core/broadphase/packed/fat_boxes.h"
#include "core/broadphase/packed/packed_group.h"
#include "core/broadphase/packed/shelves.h"

namespace broadscope {

/// The tuned path. Moving objects are sorted into rows, and each row is swept with vector instructions. Objects that
/// stay still settle into rows of their own, which the moving ones look up.
///
/// While many objects move steadily, `FatBoxes` keeps their candidates, and only the loose ones are sorted on every
/// frame. Otherwise all are, so spawning and jumping cost nothing extra.
class Packed final : public BroadPhase {
public:
    Packed(const BroadPhaseSettings& settings, const Space& space);

    void expectSearch() override;
    [[nodiscard]] std::shared_ptr<ThreadPool> threadPool() const override { return m_threadPool; }
    void file(const Scene& scene, WorkCounts& counts) override;
    void propose(PairSearch& search) override;
    void gather(const Scene& scene, const Box& area, std::vector<Slot>& found) const override;
    [[nodiscard]] bool adopt(const BroadPhaseSettings& settings, const Space& space) override;

    [[nodiscard]] PackedGroup groupOf(Slot slot, const Scene& scene) const
    {
        const Object& object = scene.objects.inSlot(slot);
        if (!scene.canBeInPair(object)) return PackedGroup::None;
        if (m_isUnsettled[slot] != 0)
            return m_plan.queriers.contains(object.type) ? PackedGroup::QueryOnly : PackedGroup::Moving;
        return static_cast<PackedGroup>(static_cast<std::size_t>(PackedGroup::Still) + widthClassOf(object));
    }
    /// Returns the height of a group's rows. It is 0 for still objects until some have been sorted.
    [[nodiscard]] float rowHeightOf(PackedGroup group) const;

    /// Returns true if a moving object is in a fat box, and so was not sorted in the last search.
    [[nodiscard]] bool hasFatBox(Slot slot) const
    {
        return m_fat.inUse() && m_isUnsettled[slot] != 0 && m_fat.holds(slot);
    }
    [[nodiscard]] const packed::FatBoxes& fatBoxes() const { return m_fat; }

private:
    static constexpr std::size_t widthClasses = 3;

    /// Returns the objects that are sorted, or that query, on this frame.
    [[nodiscard]] std::span<const Slot> loose() const { return m_fat.inUse() ? m_fat.loose() : m_unsettled; }
    [[nodiscard]] const std::vector<bool>* stillNow() const { return m_leftBehind > 0 ? &m_isSettled : nullptr; }
    [[nodiscard]] std::size_t widthClassOf(const Object& object) const;
    void unsettleChanged(const ObjectStore& objects);
    void settle(const Scene& scene, WorkCounts& counts);

    void plan(const Scene& scene);
    /// Returns the objects to sort into rows on this frame.
    std::span<const Slot> toSort(const ObjectStore& objects);

    /// Calls `use(entries)` with batches from one thread's share of the slots, keeping those that pass `likely` and
    /// `wanted`. `likely` takes up to 64 slots and returns a bit for each, and should be cheap.
    template <typename Likely, typename Wanted, typename Use>
    void forEachBatch(const Scene& scene, std::span<const Slot> slots, std::size_t thread, std::size_t threads,
                      Likely likely, Wanted wanted, Use use);

    /// Distributes the objects that pass `likely` and can be in a pair into row bins. Returns how many threads did it.
    template <typename Likely>
    std::size_t distribute(const Scene& scene, std::span<const Slot> slots, const packed::RowLayout& layout,
                           Likely likely);

    /// Calls `work(thread, its state)` on each thread, and passes on the pairs that they found, in thread order.
    template <typename Work>
    void collectPairs(PairSearch& search, std::size_t threads, Work work);

    void sweepMoving(PairSearch& search);
    void queryRows(PairSearch& search);
    void testUndecided(PairSearch& search);

    BroadPhaseSettings m_settings;
    Space m_space;
    std::shared_ptr<ThreadPool> m_threadPool;
    std::vector<packed::ThreadState> m_threadStates;
    std::vector<packed::RowBins> m_bins;  ///< One for each thread.
    std::size_t m_binsInUse = 1;

    std::vector<Slot> m_unsettled;  ///< The objects that have changed since the still ones were last sorted.
    std::vector<std::uint8_t> m_isUnsettled;
    std::optional<std::uint64_t> m_arrivalsSeen;

    /// How to file the moving objects. It is good for a while, unless the matrix changes.
    struct Plan {
        packed::RowLayout layout;
        TypeSet queriers;
        float smallQuerier = 0;
        TypeMatrix matrix;
        std::size_t population = 0;
        int searchesLeft = 0;
    };

    Plan m_plan;
    TypeSet m_unfiledTypes;
    std::vector<Slot> m_besideCrowd;  ///< The unsettled objects whose types are not among the queriers.
    std::size_t m_unsettledSifted = 0;
    std::uint64_t m_typeChangesSeen = 0;
    Count m_pairsBefore = 0;  ///< What the last search found.
    packed::FatBoxes m_fat;
    packed::SortedRows m_moving;
    packed::Occupancy m_occupancy;

    std::vector<Slot> m_settled;
    std::vector<bool> m_isSettled;  ///< An object that moves on leaves its box behind, to be ignored.
    std::size_t m_leftBehind = 0;
    std::size_t m_waste = 0;
    float m_usualWidth = 0;
    std::array<packed::SortedRows, widthClasses> m_still;

    std::vector<std::pair<Slot, Slot>> m_undecided;
};

}  // namespace broadscope
