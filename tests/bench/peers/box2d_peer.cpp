#include "core/base/text.h"
#include "tests/bench/peers/contender.h"

#include <box2d/box2d.h>

namespace broadscope::bench {
namespace {

/// b2BroadPhase as a world uses it: fat boxes, and a kept set of pairs whose fat boxes overlap. The set is a plain
/// list, which is quicker than a world's own contacts.
class Box2dPeer final : public Contender {
public:
    Box2dPeer(const Course& course, float margin, bool crowdAsks)
        : m_course(course), m_metres(b2_aabbExtension / margin), m_crowd(crowdAsks ? course.crowd() : std::nullopt),
          m_proxies(course.objects().size())
    {
        for (Slot slot = 0; slot < m_proxies.size(); ++slot) {
            m_proxies[slot].slot = slot;
            if (!onlyAsks(slot)) m_proxies[slot].id = m_broadPhase.CreateProxy(boxOf(slot), &m_proxies[slot]);
        }
        m_broadPhase.UpdatePairs(this);
    }

    void findPairs() override
    {
        for (const Slot slot : m_course.movers()) {
            if (!onlyAsks(slot)) move(m_proxies[slot]);
        }
        // Box2D is about to report all the neighbours of those that it placed anew.
        std::erase_if(m_near, [this](const auto& near) {
            return m_proxies[near.first].placedAnew || m_proxies[near.second].placedAnew;
        });
        m_broadPhase.UpdatePairs(this);
        m_pairs.clear();
        for (const auto& [a, b] : m_near) {
            if (overlaps(m_course.objects()[a].box, m_course.objects()[b].box)) m_pairs.emplace_back(a, b);
        }
        for (const Slot slot : m_crowd ? m_course.movers() : std::span<const Slot>()) {
            m_querier = slot;
            if (onlyAsks(slot)) m_broadPhase.Query(this, boxOf(slot));
        }
    }

    [[nodiscard]] SlotPairs pairs() const override { return m_pairs; }

    // Box2D calls these two by name.
    void AddPair(void* one, void* other)  // NOLINT(readability-identifier-naming)
    {
        const Slot a = static_cast<const Proxy*>(one)->slot;
        const Slot b = static_cast<const Proxy*>(other)->slot;
        if (m_course.interact(a, b)) m_near.emplace_back(a, b);
    }

    bool QueryCallback(int32 id)  // NOLINT(readability-identifier-naming)
    {
        const Slot other = static_cast<const Proxy*>(m_broadPhase.GetUserData(id))->slot;
        if (m_course.isPair(m_querier, other)) m_pairs.emplace_back(m_querier, other);
        return true;
    }

private:
    struct Proxy {
        Slot slot = 0;
        int32 id = b2BroadPhase::e_nullProxy;
        bool placedAnew = false;
    };

    [[nodiscard]] bool onlyAsks(Slot slot) const { return m_course.objects()[slot].type == m_crowd; }

    [[nodiscard]] b2AABB boxOf(Slot slot) const
    {
        const Box& box = m_course.objects()[slot].box;
        return {{box.x * m_metres, box.y * m_metres}, {box.right() * m_metres, box.bottom() * m_metres}};
    }

    void move(Proxy& proxy)
    {
        const b2AABB before = m_broadPhase.GetFatAABB(proxy.id);
        const Vec2 stride = m_course.objects()[proxy.slot].velocity * (m_metres / stepsPerSecond);
        m_broadPhase.MoveProxy(proxy.id, boxOf(proxy.slot), {stride.x, stride.y});
        const b2AABB& after = m_broadPhase.GetFatAABB(proxy.id);
        proxy.placedAnew = after.lowerBound != before.lowerBound || after.upperBound != before.upperBound;
    }

    const Course& m_course;
    float m_metres;  ///< In a pixel. Box2D's margin is fixed in metres, so the scale is how to choose it.
    std::optional<TypeId> m_crowd;
    std::vector<Proxy> m_proxies;
    b2BroadPhase m_broadPhase;
    SlotPairs m_near;
    SlotPairs m_pairs;
    Slot m_querier = 0;
};

}  // namespace

Entrant box2dEntrant(bool hasCrowd)
{
    Entrant entrant{"box2d", true, 1, 200'000, {}, true};
    for (const bool crowdAsks : hasCrowd ? std::vector{true, false} : std::vector{false}) {
        for (const float margin : {8.0F, 16.0F, 4.0F, 2.0F}) {
            entrant.settings.push_back(
                {toText(margin) + " px margin" + (crowdAsks ? ", the crowd only asks" : ""),
                 [=](const Course& course) { return std::make_unique<Box2dPeer>(course, margin, crowdAsks); }});
        }
    }
    return entrant;
}

}  // namespace broadscope::bench
