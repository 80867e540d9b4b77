#include "tests/bench/peers/shape_race.h"

#include <chipmunk/chipmunk.h>

namespace broadscope::bench {
namespace {

/// Chipmunk's spatial hash and its collision functions, without the arbiters that a space would also keep up.
class ChipmunkShapes final : public ShapeContender {
public:
    ChipmunkShapes(const ShapeField& field, float cellSize)
        : m_index(cpSpaceHashNew(cellSize, static_cast<int>(field.poses.size()) * 16, boundsOf, nullptr),
                  cpSpatialIndexFree)
    {
        m_entries.reserve(field.poses.size());
        for (const shapes::Pose pose : field.poses) {
            const auto slot = static_cast<Slot>(m_entries.size());
            m_entries.push_back({{makeShape(field.kinds[slot % field.kinds.size()]), cpShapeFree}, slot});
            place(m_entries.back(), pose);
            cpSpatialIndexInsert(m_index.get(), &m_entries.back(), slot);
        }
    }

    void findPairs(std::span<const shapes::Pose> poses, SlotPairs& pairs) override
    {
        for (Entry& entry : m_entries) place(entry, poses[entry.slot]);
        cpSpatialIndexReindexQuery(m_index.get(), consider, &pairs);
    }

private:
    struct Entry {
        std::unique_ptr<cpShape, decltype(&cpShapeFree)> shape;
        Slot slot = 0;
        cpBB bounds{};
    };

    [[nodiscard]] cpShape* makeShape(const RaceShape& kind) const
    {
        std::vector<cpVect> points;
        for (const Vec2 point : kind.points) points.push_back({point.x, point.y});
        if (points.size() == 1) return cpCircleShapeNew(m_body.get(), kind.radius, points[0]);
        if (points.size() == 2) return cpSegmentShapeNew(m_body.get(), points[0], points[1], kind.radius);
        return cpPolyShapeNew(m_body.get(), static_cast<int>(points.size()), points.data(), cpTransformIdentity,
                              kind.radius);
    }

    static void place(Entry& entry, shapes::Pose pose)
    {
        entry.bounds = cpShapeUpdate(entry.shape.get(),
                                     cpTransformRigid({pose.at.x, pose.at.y}, double{pose.angle} * CP_PI / 180));
    }

    // Chipmunk's callbacks.
    static cpBB boundsOf(void* entry) { return static_cast<const Entry*>(entry)->bounds; }

    static cpCollisionID consider(void* one, void* other, cpCollisionID id, void* pairs)
    {
        const Entry& a = *static_cast<const Entry*>(one);
        const Entry& b = *static_cast<const Entry*>(other);
        if (cpBBIntersects(a.bounds, b.bounds) != 0 && cpShapesCollide(a.shape.get(), b.shape.get()).count > 0)
            static_cast<SlotPairs*>(pairs)->emplace_back(a.slot, b.slot);
        return id;
    }

    std::unique_ptr<cpBody, decltype(&cpBodyFree)> m_body{cpBodyNewKinematic(), cpBodyFree};
    std::vector<Entry> m_entries;
    std::unique_ptr<cpSpatialIndex, decltype(&cpSpatialIndexFree)> m_index;
};

}  // namespace

std::unique_ptr<ShapeContender> makeChipmunkShapes(const ShapeField& field, float cellSize)
{
    return std::make_unique<ChipmunkShapes>(field, cellSize);
}

}  // namespace broadscope::bench
