#include "core/contacts/shape_tests.h"

#include "core/shapes/laps.h"

namespace broadscope {
namespace {

/// Two objects' shapes, with each copy of the second that the first may meet in a wrapping world.
class ShapePair {
public:
    ShapePair(const Scene& scene, const Pair& pair)
        : m_scene(scene), m_a(scene.objects.inSlot(pair.a.slot)), m_b(scene.objects.inSlot(pair.b.slot)),
          m_shapeA(scene.objects.placedShapeIn(pair.a.slot)), m_shapeB(scene.objects.placedShapeIn(pair.b.slot))
    {}

    /// Returns true if their paths count, and not only where they end the step.
    [[nodiscard]] bool isSwept() const
    {
        return (m_scene.swept.contains(m_a.type) || m_scene.swept.contains(m_b.type)) &&
               (m_a.travelled() || m_b.travelled());
    }

    [[nodiscard]] bool overlapAtEnd() const
    {
        bool found = false;
        forEachCopy([&](const shapes::PlacedShape& copy) { found = found || shapes::overlaps(m_shapeA, copy); });
        return found;
    }

    [[nodiscard]] std::optional<shapes::Contact> deepestContact() const
    {
        std::optional<shapes::Contact> deepest;
        forEachCopy([&](const shapes::PlacedShape& copy) {
            const std::optional<shapes::Contact> contact = shapes::contactBetween(m_shapeA, copy);
            if (contact && (!deepest || contact->depth > deepest->depth)) deepest = contact;
        });
        return deepest;
    }

    [[nodiscard]] std::optional<shapes::Contact> firstImpact() const
    {
        std::optional<shapes::Contact> first;
        forEachCopy([&](const shapes::PlacedShape& copy) {
            const std::optional<shapes::Contact> impact = shapes::firstImpact(m_shapeA, copy);
            if (impact && (!first || impact->time < first->time)) first = impact;
        });
        return first;
    }

private:
    template <typename Visit>
    void forEachCopy(Visit visit) const
    {
        if (!m_scene.space.wraps()) return visit(m_shapeB);
        shapes::forEachLap(m_scene.reach(m_a).bounds(), m_scene.reach(m_b).bounds(), m_scene.space,
                           [&](shapes::Point offset) { visit(m_shapeB.shiftedBy(offset)); });
    }

    const Scene& m_scene;
    const Object& m_a;
    const Object& m_b;
    shapes::PlacedShape m_shapeA;
    shapes::PlacedShape m_shapeB;
};

}  // namespace

Count keepOverlappingShapes(const Scene& scene, std::vector<Pair>& candidates, std::size_t first)
{
    const ObjectStore& objects = scene.objects;
    Count tests = 0;
    std::size_t kept = first;
    for (std::size_t place = first; place < candidates.size(); ++place) {
        const Pair& coming = candidates[std::min(place + 4, candidates.size() - 1)];
        objects.prefetchShape(coming.a.slot);
        objects.prefetchShape(coming.b.slot);

        Pair pair = candidates[place];
        if (objects.inSlot(pair.a.slot).hasShape || objects.inSlot(pair.b.slot).hasShape) {
            ++tests;
            const ShapePair both(scene, pair);
            pair.inPassing = pair.inPassing || !both.overlapAtEnd();
            if (pair.inPassing && !(both.isSwept() && both.firstImpact())) continue;
        }
        candidates[kept++] = pair;
    }
    candidates.resize(kept);
    return tests;
}

std::optional<shapes::Contact> contactOfPair(const Scene& scene, const Pair& pair)
{
    if (!scene.objects.contains(pair.a) || !scene.objects.contains(pair.b)) return std::nullopt;
    const ShapePair both(scene, pair);
    return both.isSwept() ? both.firstImpact() : both.deepestContact();
}

}  // namespace broadscope
