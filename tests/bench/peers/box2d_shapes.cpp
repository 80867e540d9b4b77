#include "tests/bench/peers/shape_race.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

namespace broadscope::bench {
namespace {

/// Box2D's broad phase and its overlap test, without the bodies and contacts that a world would also keep up.
class Box2dShapes final : public ShapeContender {
public:
    Box2dShapes(const ShapeField& field, float margin)
        : m_field(field), m_metres(b2_aabbExtension / margin), m_proxies(field.poses.size())
    {
        for (const RaceShape& kind : field.kinds) {
            // Box2D 2.4 has no capsule, but its distance test takes a polygon of two points with a radius.
            if (kind.points.size() == 1) {
                m_kinds.push_back(std::make_unique<b2CircleShape>());
            } else {
                auto polygon = std::make_unique<b2PolygonShape>();
                for (const Vec2 point : kind.points) polygon->m_vertices[polygon->m_count++] = inMetres(point);
                m_kinds.push_back(std::move(polygon));
            }
            m_kinds.back()->m_radius = kind.radius * m_metres;
        }
        for (Slot slot = 0; slot < m_proxies.size(); ++slot) {
            Proxy& proxy = m_proxies[slot];
            proxy = {slot, m_kinds[slot % m_kinds.size()].get()};
            place(proxy, field.poses[slot]);
            proxy.id = m_broadPhase.CreateProxy(proxy.box, &proxy);
        }
        m_broadPhase.UpdatePairs(this);
    }

    void findPairs(std::span<const shapes::Pose> poses, SlotPairs& pairs) override
    {
        for (Proxy& proxy : m_proxies) {
            place(proxy, poses[proxy.slot]);
            const b2AABB before = m_broadPhase.GetFatAABB(proxy.id);
            m_broadPhase.MoveProxy(proxy.id, proxy.box, inMetres(m_field.strides[proxy.slot].at));
            const b2AABB& after = m_broadPhase.GetFatAABB(proxy.id);
            proxy.reinserted = after.lowerBound != before.lowerBound || after.upperBound != before.upperBound;
        }
        // Box2D is about to report all the neighbours of those that it reinserted.
        std::erase_if(m_near, [](const auto& near) { return near.first->reinserted || near.second->reinserted; });
        m_broadPhase.UpdatePairs(this);
        for (const auto& [a, b] : m_near) {
            if (b2TestOverlap(a->box, b->box) && b2TestOverlap(a->shape, 0, b->shape, 0, a->place, b->place))
                pairs.emplace_back(a->slot, b->slot);
        }
    }

    // Box2D calls this by name.
    void AddPair(void* one, void* other)  // NOLINT(readability-identifier-naming)
    {
        m_near.emplace_back(static_cast<const Proxy*>(one), static_cast<const Proxy*>(other));
    }

private:
    struct Proxy {
        Slot slot = 0;
        const b2Shape* shape = nullptr;
        b2Transform place{};
        b2AABB box{};
        int32 id = b2BroadPhase::e_nullProxy;
        bool reinserted = false;
    };

    [[nodiscard]] b2Vec2 inMetres(Vec2 pixels) const { return {pixels.x * m_metres, pixels.y * m_metres}; }

    void place(Proxy& proxy, shapes::Pose pose) const
    {
        proxy.place.Set(inMetres(pose.at), pose.angle * b2_pi / 180);
        proxy.shape->ComputeAABB(&proxy.box, proxy.place, 0);
    }

    const ShapeField& m_field;
    float m_metres;  ///< In a pixel.
    std::vector<std::unique_ptr<b2Shape>> m_kinds;
    std::vector<Proxy> m_proxies;
    b2BroadPhase m_broadPhase;
    std::vector<std::pair<const Proxy*, const Proxy*>> m_near;
};

}  // namespace

std::unique_ptr<ShapeContender> makeBox2dShapes(const ShapeField& field, float margin)
{
    return std::make_unique<Box2dShapes>(field, margin);
}

}  // namespace broadscope::bench
