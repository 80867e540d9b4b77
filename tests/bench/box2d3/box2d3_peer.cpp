#include "core/base/text.h"
#include "tests/bench/peers/contender.h"

#include <box2d/collision.h>

namespace broadscope::bench {
namespace {

struct Box2d3Settings {
    float lookAhead = 0;  ///< A fat box is stretched by this many frames of its motion.
    bool crowdAsks = false;
};

/// Box2D 3's tree as its world uses it: one tree for what moves and one for what does not, fat boxes that are enlarged
/// in place, a rebuild of the enlarged branches, and a kept list of pairs whose fat boxes overlap. Its world does not
/// stretch a fat box along its motion, but that suits these scenes, so it is allowed to.
class Box2d3Peer final : public Contender {
public:
    Box2d3Peer(const Course& course, const Box2d3Settings& settings)
        : m_course(course), m_lookAhead(settings.lookAhead),
          m_crowd(settings.crowdAsks ? course.crowd() : std::nullopt), m_proxies(course.objects().size())
    {
        for (Slot slot = 0; slot < m_proxies.size(); ++slot) {
            if (onlyAsks(slot)) continue;
            Proxy& proxy = m_proxies[slot];
            proxy.fat = course.moves(slot) ? fatBoxOf(slot) : boxOf(slot);
            proxy.id = b2DynamicTree_CreateProxy(course.moves(slot) ? &m_moving : &m_still, proxy.fat, 1, slot);
            if (course.moves(slot)) noteRefitted(slot);
        }
        b2DynamicTree_Rebuild(&m_still, true);
        b2DynamicTree_Rebuild(&m_moving, true);
        updateNearPairs();
    }

    ~Box2d3Peer() override
    {
        b2DynamicTree_Destroy(&m_moving);
        b2DynamicTree_Destroy(&m_still);
    }

    Box2d3Peer(const Box2d3Peer&) = delete;
    Box2d3Peer& operator=(const Box2d3Peer&) = delete;

    void findPairs() override
    {
        for (const Slot slot : m_course.movers()) {
            Proxy& proxy = m_proxies[slot];
            if (onlyAsks(slot) || b2AABB_Contains(proxy.fat, boxOf(slot))) continue;
            proxy.fat = fatBoxOf(slot);
            b2DynamicTree_EnlargeProxy(&m_moving, proxy.id, proxy.fat);
            noteRefitted(slot);
        }
        b2DynamicTree_Rebuild(&m_moving, false);
        updateNearPairs();
        m_pairs.clear();
        for (const auto& [a, b] : m_near) {
            if (overlaps(m_course.objects()[a].box, m_course.objects()[b].box)) m_pairs.emplace_back(a, b);
        }
        for (const Slot slot : m_crowd ? m_course.movers() : std::span<const Slot>()) {
            m_querier = slot;
            if (onlyAsks(slot)) b2DynamicTree_Query(&m_moving, boxOf(slot), 1, addPair, this);
        }
    }

    [[nodiscard]] SlotPairs pairs() const override { return m_pairs; }

private:
    struct Proxy {
        b2AABB fat{};
        int id = 0;
        bool isRefitted = false;
    };

    [[nodiscard]] bool onlyAsks(Slot slot) const { return m_course.objects()[slot].type == m_crowd; }

    [[nodiscard]] b2AABB boxOf(Slot slot) const
    {
        const Box& box = m_course.objects()[slot].box;
        return {{box.x, box.y}, {box.right(), box.bottom()}};
    }

    [[nodiscard]] b2AABB fatBoxOf(Slot slot) const
    {
        const ObjectSpec& object = m_course.objects()[slot];
        const Box fat =
            united(object.box, object.box.movedBy(object.velocity * (m_lookAhead / stepsPerSecond))).grownBy(0.5F);
        return {{fat.x, fat.y}, {fat.right(), fat.bottom()}};
    }

    void noteRefitted(Slot slot)
    {
        m_proxies[slot].isRefitted = true;
        m_refitted.push_back(slot);
    }

    void updateNearPairs()
    {
        std::erase_if(m_near, [this](const auto& near) {
            return m_proxies[near.first].isRefitted || m_proxies[near.second].isRefitted;
        });
        for (const Slot slot : m_refitted) {
            m_querier = slot;
            for (const b2DynamicTree* tree : {&m_moving, &m_still})
                b2DynamicTree_Query(tree, m_proxies[slot].fat, 1, addNear, this);
        }
        for (const Slot slot : m_refitted) m_proxies[slot].isRefitted = false;
        m_refitted.clear();
    }

    // Box2D's callbacks.
    static bool addNear(int /*id*/, std::uint64_t found, void* peer)
    {
        auto& self = *static_cast<Box2d3Peer*>(peer);
        const auto other = static_cast<Slot>(found);
        const bool isOursToAdd = !self.m_proxies[other].isRefitted || other > self.m_querier;
        if (isOursToAdd && self.m_course.interact(self.m_querier, other))
            self.m_near.emplace_back(self.m_querier, other);
        return true;
    }

    static bool addPair(int /*id*/, std::uint64_t found, void* peer)
    {
        auto& self = *static_cast<Box2d3Peer*>(peer);
        const auto other = static_cast<Slot>(found);
        if (self.m_course.isPair(self.m_querier, other)) self.m_pairs.emplace_back(self.m_querier, other);
        return true;
    }

    const Course& m_course;
    float m_lookAhead;
    std::optional<TypeId> m_crowd;
    std::vector<Proxy> m_proxies;
    b2DynamicTree m_moving = b2DynamicTree_Create();
    b2DynamicTree m_still = b2DynamicTree_Create();
    std::vector<Slot> m_refitted;
    SlotPairs m_near;
    SlotPairs m_pairs;
    Slot m_querier = 0;
};

}  // namespace

Entrant box2d3Entrant(bool hasCrowd)
{
    Entrant entrant{"box2d3", true, 1, 1'000'000, {}, true};
    for (const bool crowdAsks : hasCrowd ? std::vector{true, false} : std::vector{false}) {
        for (const float frames : {12.0F, 24.0F, 48.0F, 6.0F}) {
            entrant.settings.push_back(
                {"looks " + toText(frames) + " frames ahead" + (crowdAsks ? ", the crowd only asks" : ""),
                 [=](const Course& course) {
                     return std::make_unique<Box2d3Peer>(course, Box2d3Settings{frames, crowdAsks});
                 }});
        }
    }
    return entrant;
}

}  // namespace broadscope::bench
