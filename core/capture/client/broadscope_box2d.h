// Sends a Box2D 2.4 world to Broadscope:
//
//     bsc_capture* capture = bsc_open_box2d(nullptr);
//     world.Step(1.0f / 60, 8, 3);
//     bsc_box2d(capture, world);      // straight after the step, before the game makes or moves any body
//
// Each fixture, or each edge of a chain, is an object. The pairs are Box2D's contacts, touching or not.
#ifndef BROADSCOPE_BOX2D_H
#define BROADSCOPE_BOX2D_H

#include "broadscope_capture.h"

#ifdef BROADSCOPE_CAPTURE_OFF

#define bsc_open_box2d bsc_open
#define bsc_box2d(capture, world) BSC_NOTHING_(capture, &(world))

#else

#include <box2d/box2d.h>

#include <algorithm>
#include <cfloat>
#include <map>
#include <set>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): these go with the C calls.

namespace bsc_detail {

/// Collects the broad-phase proxies in an area. A proxy's number is small, and stays the same while its fixture is
/// enabled, so it makes a good id.
struct Proxies {
    const b2BroadPhase& phase;
    std::vector<const b2FixtureProxy*> found;

    Proxies(const b2BroadPhase& broadPhase, const b2AABB& area) : phase(broadPhase) { phase.Query(this, area); }

    bool QueryCallback(int32 id)
    {
        found.push_back(static_cast<const b2FixtureProxy*>(phase.GetUserData(id)));
        return true;
    }
};

inline uint64_t idOf(const b2FixtureProxy& proxy)
{
    return static_cast<uint64_t>(proxy.proxyId);
}

/// Returns the fixture's current bounding box. The proxy's own box is not used, because it covers the whole last step.
inline b2AABB boxOf(const b2FixtureProxy& proxy)
{
    b2AABB box{};
    proxy.fixture->GetShape()->ComputeAABB(&box, proxy.fixture->GetBody()->GetTransform(), proxy.childIndex);
    return box;
}

inline const char* typeOf(const b2FixtureProxy& proxy)
{
    const b2BodyType type = proxy.fixture->GetBody()->GetType();
    if (type == b2_dynamicBody) return "dynamic";
    return type == b2_staticBody ? "static" : "kinematic";
}

inline bool masksAccept(const b2Filter& a, const b2Filter& b)
{
    return (a.maskBits & b.categoryBits) != 0 && (b.maskBits & a.categoryBits) != 0;
}

/// The fixtures whose masks are overruled, by a positive group or by the game's own contact filter. Their masks are not
/// sent, because the viewer would take them for the last word.
class Overruled {
public:
    Overruled(const Proxies& all, const b2Contact* contacts)
    {
        std::map<int16, std::map<std::pair<uint16, uint16>, b2Filter>> groups;
        for (const b2FixtureProxy* proxy : all.found) {
            const b2Filter& own = proxy->fixture->GetFilterData();
            if (own.groupIndex > 0) groups[own.groupIndex][{own.categoryBits, own.maskBits}] = own;
        }
        for (const b2FixtureProxy* proxy : all.found) {
            const b2Filter& own = proxy->fixture->GetFilterData();
            for (const auto& fellow : groups[own.groupIndex]) {
                if (!masksAccept(own, fellow.second)) m_fixtures.insert(proxy->fixture);
            }
        }
        for (const b2Contact* each = contacts; each != nullptr; each = each->GetNext()) {
            if (!masksAccept(each->GetFixtureA()->GetFilterData(), each->GetFixtureB()->GetFilterData()))
                m_fixtures.insert({each->GetFixtureA(), each->GetFixtureB()});
        }
    }

    // NOLINTNEXTLINE(readability-container-contains): a game need not be in C++20.
    bool has(const b2Fixture& fixture) const { return m_fixtures.count(&fixture) > 0; }

private:
    std::set<const b2Fixture*> m_fixtures;
};

/// Returns why Box2D makes no contact between two fixtures, for reasons other than body types and the masks that are
/// sent. Returns null if there is no such reason.
inline const char* excuseFor(b2Fixture& a, b2Fixture& b, b2ContactFilter* filter, const Overruled& overruled)
{
    if (a.GetBody() == b.GetBody()) return "they are on one body";
    for (b2JointEdge* edge = a.GetBody()->GetJointList(); edge != nullptr; edge = edge->next) {
        if (edge->other == b.GetBody() && !edge->joint->GetCollideConnected())
            return "a joint without collideConnected holds their bodies";
    }
    const auto isLine = [](const b2Fixture& each) {
        return each.GetType() == b2Shape::e_edge || each.GetType() == b2Shape::e_chain;
    };
    if (isLine(a) && isLine(b)) return "edges never collide with edges";
    const int16 group = a.GetFilterData().groupIndex;
    if (group < 0 && group == b.GetFilterData().groupIndex) return "they share a negative group index";
    if (filter == nullptr || filter->ShouldCollide(&a, &b)) return nullptr;
    if (b2ContactFilter().ShouldCollide(&a, &b)) return "the contact filter refuses them";
    return overruled.has(a) || overruled.has(b) ? "the maskBits of one lack the categoryBits of the other" : nullptr;
}

inline void send(bsc_capture* capture, const b2ContactManager& manager)
{
    const Proxies all(manager.m_broadPhase, b2AABB{b2Vec2(-FLT_MAX, -FLT_MAX), b2Vec2(FLT_MAX, FLT_MAX)});
    const Overruled overruled(all, manager.m_contactList);
    std::map<std::pair<const b2Fixture*, int32>, uint64_t> ids;
    for (const b2FixtureProxy* proxy : all.found) {
        const b2AABB box = boxOf(*proxy);
        const b2Vec2 size = box.upperBound - box.lowerBound;
        ids[{proxy->fixture, proxy->childIndex}] = idOf(*proxy);
        bsc_box(capture, idOf(*proxy), typeOf(*proxy), box.lowerBound.x, box.lowerBound.y, size.x, size.y);
        const b2Filter& filter = proxy->fixture->GetFilterData();
        if (!overruled.has(*proxy->fixture)) bsc_filter(capture, filter.categoryBits, filter.maskBits);
    }

    std::set<std::pair<uint64_t, uint64_t>> contacts;
    for (const b2Contact* contact = manager.m_contactList; contact != nullptr; contact = contact->GetNext()) {
        const uint64_t a = ids[{contact->GetFixtureA(), contact->GetChildIndexA()}];
        const uint64_t b = ids[{contact->GetFixtureB(), contact->GetChildIndexB()}];
        contacts.insert(std::minmax(a, b));
        bsc_pair(capture, a, b);
    }

    for (const b2FixtureProxy* proxy : all.found) {
        if (proxy->fixture->GetBody()->GetType() != b2_dynamicBody) continue;
        const Proxies around(manager.m_broadPhase, proxy->aabb);
        for (const b2FixtureProxy* other : around.found) {
            // NOLINTNEXTLINE(readability-container-contains): a game need not be in C++20.
            if (other == proxy || contacts.count(std::minmax(idOf(*proxy), idOf(*other))) > 0) continue;
            if (const char* excuse = excuseFor(*proxy->fixture, *other->fixture, manager.m_contactFilter, overruled))
                bsc_ignore(capture, idOf(*proxy), idOf(*other), excuse);
        }
    }
}

}  // namespace bsc_detail

/// Opens a capture for a Box2D world. `target` is as for `bsc_open`. Pass false for `yUp` if the game's y points down.
inline bsc_capture* bsc_open_box2d(const char* target, double pixelsPerMetre = 32, bool yUp = true)
{
    bsc_options options{};
    options.game = "Box2D";
    options.pixels_per_unit = pixelsPerMetre;
    options.y_up = yUp ? 1 : 0;
    options.candidates = options.both_masks = 1;
    bsc_capture* capture = bsc_open(target, &options);
    for (const char* type : {"dynamic", "kinematic", "static"}) bsc_interact(capture, "dynamic", type, 1);
    return capture;
}

/// Sends the world's fixtures, contacts and timings, and ends the frame.
inline void bsc_box2d(bsc_capture* capture, const b2World& world)
{
    if (bsc_is_recording(capture) != 0) {
        bsc_detail::send(capture, world.GetContactManager());
        const b2Profile& times = world.GetProfile();
        bsc_timing(capture, "broad phase", times.broadphase);
        bsc_timing(capture, "contacts", times.collide);
        bsc_timing(capture, "the rest of the step", std::max(0.0F, times.step - times.broadphase - times.collide));
    }
    bsc_end_frame(capture);
}

// NOLINTEND(readability-identifier-naming)

#endif

#endif
