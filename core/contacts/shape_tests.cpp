#include "core/contacts/shape_tests.h"

#include "core/shapes/shape_pair.h"

namespace broadscope {
namespace {

shapes::ShapePair shapesOf(const Scene& scene, const Pair& pair)
{
    const auto areaOf = [&](ObjectId id) {
        return scene.space.wraps() ? scene.reach(scene.objects.inSlot(id.slot)).bounds() : Box{};
    };
    return {scene.objects.placedShapeIn(pair.a.slot), scene.objects.placedShapeIn(pair.b.slot), scene.space,
            areaOf(pair.a), areaOf(pair.b)};
}

/// Returns true if two objects' paths count, and not only where they end the step.
bool pathsCount(const Scene& scene, const Pair& pair)
{
    const Object& a = scene.objects.inSlot(pair.a.slot);
    const Object& b = scene.objects.inSlot(pair.b.slot);
    return (scene.swept.contains(a.type) || scene.swept.contains(b.type)) && (a.travelled() || b.travelled());
}

}  // namespace

Count keepOverlappingShapes(const Scene& scene, const SearchPolicy& policy, SearchObserver* observer,
                            std::vector<Pair>& candidates, std::size_t first)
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
            const shapes::ShapePair both = shapesOf(scene, pair);
            bool overlap = false;
            both.forEachCopy([&](const shapes::PlacedShape& copy) {
                overlap = overlap || (!pair.inPassing && policy.shapesOverlap(both.a, copy));
            });
            pair.inPassing = !overlap;
            if (pair.inPassing && !(pathsCount(scene, pair) && both.firstImpact())) {
                if (observer != nullptr) observer->candidateRejected(pair.a.slot, pair.b.slot);
                continue;
            }
        }
        candidates[kept++] = pair;
    }
    candidates.resize(kept);
    return tests;
}

std::optional<shapes::Contact> contactOfPair(const Scene& scene, const Pair& pair)
{
    if (!scene.objects.contains(pair.a) || !scene.objects.contains(pair.b)) return std::nullopt;
    const shapes::ShapePair both = shapesOf(scene, pair);
    return pathsCount(scene, pair) ? both.firstImpact() : both.deepestContact();
}

}  // namespace broadscope
