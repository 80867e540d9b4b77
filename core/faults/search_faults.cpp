#include "core/faults/faults.h"
#include "core/faults/one_sided_axes.h"

namespace broadscope {
namespace {

/// Passes every decision on to the policy beneath, so that a fault overrides only its own and faults can be combined.
class SearchFault : public SearchPolicy {
public:
    explicit SearchFault(std::unique_ptr<SearchPolicy> beneath) : m_beneath(std::move(beneath)) {}

    GridLayout layOut(float cellSize, const Space& space) const override { return m_beneath->layOut(cellSize, space); }
    NodeBlock footprintOf(const Path& reach, const GridLayout& layout) const override
    {
        return m_beneath->footprintOf(reach, layout);
    }
    std::span<const Slot> evictions(const Scene& scene) override { return m_beneath->evictions(scene); }
    bool feeds(NodeKey neighbour, NodeKey root) const override { return m_beneath->feeds(neighbour, root); }
    bool tellsDependants(NodeKey dirty, bool emptied) override { return m_beneath->tellsDependants(dirty, emptied); }
    bool readsDirtyFlags(NodeKey root, const GridLayout& layout) override
    {
        return m_beneath->readsDirtyFlags(root, layout);
    }
    bool keepsStillPairs() const override { return m_beneath->keepsStillPairs(); }
    bool asksOnce() const override { return m_beneath->asksOnce(); }
    bool refitsBounds() const override { return m_beneath->refitsBounds(); }
    bool shapesOverlap(const shapes::PlacedShape& a, const shapes::PlacedShape& b) const override
    {
        return m_beneath->shapesOverlap(a, b);
    }

private:
    std::unique_ptr<SearchPolicy> m_beneath;
};

/// One flag a node, lowered by whoever reads it. But up to nine PCLs have to see it.
class FirstReaderClears final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool tellsDependants(NodeKey dirty, bool /*emptied*/) override
    {
        m_raised.insert(dirty);
        return false;
    }

    bool readsDirtyFlags(NodeKey root, const GridLayout& layout) override
    {
        std::size_t lowered = 0;
        layout.neighbourhood(root).forEach([&](NodeKey node) { lowered += m_raised.erase(node); });
        return lowered > 0;
    }

private:
    std::set<NodeKey> m_raised;
};

/// "Nothing here, so nothing to do." But the PCLs around still list what has just left.
class SkipEmptyNodes final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool tellsDependants(NodeKey dirty, bool emptied) override
    {
        return !emptied && SearchFault::tellsDependants(dirty, emptied);
    }
};

/// "It is out of bounds, so take it out of its node", with no memory of having done so already.
class EdgeRebuildStorm final : public SearchFault {
public:
    using SearchFault::SearchFault;

    std::span<const Slot> evictions(const Scene& scene) override
    {
        m_outside.clear();
        for (const Slot slot : scene.objects.visited()) {
            const Object& object = scene.objects.inSlot(slot);
            if (object.active && !scene.space.bounds.contains(object.box.centre())) m_outside.push_back(slot);
        }
        return m_outside;
    }

private:
    std::vector<Slot> m_outside;
};

class SideNeighboursOnly final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool feeds(NodeKey neighbour, NodeKey root) const override
    {
        return neighbour.column == root.column || neighbour.row == root.row;
    }
};

class IgnoreSize final : public SearchFault {
public:
    using SearchFault::SearchFault;

    NodeBlock footprintOf(const Path& reach, const GridLayout& layout) const override
    {
        const Vec2 centre = reach.box.centre();
        return layout.footprint({Box::at(centre, {}), centre + (reach.from - reach.box.position())});
    }
};

class NoWrapSeam final : public SearchFault {
public:
    using SearchFault::SearchFault;

    GridLayout layOut(float cellSize, const Space& space) const override
    {
        return {cellSize, {space.bounds, Edges::Open}};
    }
};

class ForgetStillPairs final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool keepsStillPairs() const override { return false; }
};

class ReportTwice final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool asksOnce() const override { return false; }
};

class StaleBounds final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool refitsBounds() const override { return false; }
};

class OneSidedAxes final : public SearchFault {
public:
    using SearchFault::SearchFault;

    bool shapesOverlap(const shapes::PlacedShape& a, const shapes::PlacedShape& b) const override
    {
        return overlapOnOneShapesAxes(a, b);
    }
};

template <typename Fault>
void layOver(std::unique_ptr<SearchPolicy>& policy, bool wanted)
{
    if (wanted) policy = std::make_unique<Fault>(std::move(policy));
}

}  // namespace

std::unique_ptr<SearchPolicy> searchPolicyWith(const Faults& faults)
{
    auto policy = std::make_unique<SearchPolicy>();
    layOver<FirstReaderClears>(policy, faults.contains(FaultKind::FirstReaderClears));
    layOver<SkipEmptyNodes>(policy, faults.contains(FaultKind::SkipEmptyNodes));
    layOver<EdgeRebuildStorm>(policy, faults.contains(FaultKind::EdgeRebuildStorm));
    layOver<SideNeighboursOnly>(policy, faults.contains(FaultKind::SideNeighboursOnly));
    layOver<IgnoreSize>(policy, faults.contains(FaultKind::IgnoreSize));
    layOver<NoWrapSeam>(policy, faults.contains(FaultKind::NoWrapSeam));
    layOver<ForgetStillPairs>(policy, faults.contains(FaultKind::ForgetStillPairs));
    layOver<ReportTwice>(policy, faults.contains(FaultKind::ReportTwice));
    layOver<StaleBounds>(policy, faults.contains(FaultKind::StaleBounds));
    layOver<OneSidedAxes>(policy, faults.contains(FaultKind::OneSidedAxes));
    return policy;
}

}  // namespace broadscope
