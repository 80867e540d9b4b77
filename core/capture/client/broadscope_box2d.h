// Sends a Box2D 2.4 world to Broadscope. It needs broadscope_capture.h beside it, and C++11 or later.
//
//     bsc_capture* capture = bsc_open_box2d(nullptr);
//     bsc_box2d_type(capture, body, "coin");      // optional
//     world.Step(1.0f / 60, 8, 3);
//     bsc_box2d(capture, world);                  // straight after each step, before the game makes or moves any body
//     bsc_close(capture);
//
// Each fixture is an object. A contact can begin and end within one step, so the adapter stands in front of the game's
// contact listener and destruction listener, and passes every call on to them.
#ifndef BROADSCOPE_BOX2D_H
#define BROADSCOPE_BOX2D_H

#include "broadscope_capture.h"

#ifdef BROADSCOPE_CAPTURE_OFF

#define bsc_open_box2d bsc_open
#define bsc_box2d(capture, world) BSC_NOTHING_(capture, &(world))
#define bsc_box2d_type BSC_NOTHING_
#define bsc_box2d_id BSC_NO_ID_

#else

#include <box2d/box2d.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <new>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): these go with the C calls.

namespace bsc_detail {

// Box2D has no getters for the step's length, for where a body began the step, or for the destruction listener. C++
// lets an explicit instantiation name a private member, and that is how these are read.
template <typename Tag, typename Tag::Member member>
struct Reveal {
    friend typename Tag::Member memberOf(Tag /*tag*/) { return member; }
};

struct StepRate {
    using Member = float b2World::*;
    friend Member memberOf(StepRate /*tag*/);
};

struct Goodbyes {
    using Member = b2DestructionListener* b2World::*;
    friend Member memberOf(Goodbyes /*tag*/);
};

struct Sweep {
    using Member = b2Sweep b2Body::*;
    friend Member memberOf(Sweep /*tag*/);
};

template struct Reveal<StepRate, &b2World::m_inv_dt0>;
template struct Reveal<Goodbyes, &b2World::m_destructionListener>;
template struct Reveal<Sweep, &b2Body::m_sweep>;

/// What is remembered of each body or fixture, by its address.
template <typename Key, typename Record>
class Records {
public:
    Records() = default;
    ~Records() { bsc_free_table_(&m_table); }
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    Record* find(const Key* key) const { return reinterpret_cast<Record*>(bsc_find_(&m_table, numberOf(key))); }
    /// Returns null if there is no memory.
    Record* obtain(const Key* key)
    {
        return reinterpret_cast<Record*>(bsc_obtain_(&m_table, numberOf(key), sizeof(Record)));
    }
    void sweep(uint64_t stamp) { bsc_sweep_(&m_table, stamp); }

    /// Makes a record new again, because Box2D will give its address to something else.
    void forget(const Key* key)
    {
        Record* record = find(key);
        if (record == nullptr) return;
        *record = Record();
        record->entry.key = numberOf(key);
    }

private:
    static uint64_t numberOf(const Key* key) { return reinterpret_cast<uintptr_t>(key); }

    bsc_table_ m_table{};
};

struct BodyRecord {
    bsc_entry_ entry;
    uint64_t id;
    const char* type;
    bsc_motion_ motion;
    bsc_point centre;
    bsc_motion_ tested;  ///< As the step found it, as far as is known.
    bool enabled;
    bool movedByHand;
    bool jumped;
};

struct FixtureRecord {
    bsc_entry_ entry;
    uint64_t id;
    const b2Body* body;
    const BodyRecord* owner;
    uint64_t lineTouched;  ///< The id of an edge or chain that it touches on this frame.
    bool overruled;        ///< The game's contact filter has let it collide against its masks, so they are not sent.
    bool unsure;           ///< On this frame, its ghost vertices may give a contact to a neighbour.
};

inline bsc_point pointOf(const b2Vec2& vector)
{
    return {static_cast<double>(vector.x), static_cast<double>(vector.y)};
}

inline bool isAt(const b2Vec2& vector, bsc_point point)
{
    return pointOf(vector).x == point.x && pointOf(vector).y == point.y;
}

inline bsc_body kindOf(const b2Body& body)
{
    if (body.GetType() == b2_dynamicBody) return BSC_DYNAMIC;
    return body.GetType() == b2_staticBody ? BSC_STATIC : BSC_KINEMATIC;
}

inline bool isResting(const b2Body& body)
{
    return body.GetType() == b2_staticBody || !body.IsAwake();
}

inline bool isLine(const b2Fixture& fixture)
{
    return fixture.GetType() == b2Shape::e_edge || fixture.GetType() == b2Shape::e_chain;
}

// Edges have had one side since 2.4.1.
template <typename Edge>
auto isOneSided(const Edge* edge) -> decltype(edge->m_oneSided)
{
    return edge->m_oneSided;
}

inline bool isOneSided(const b2Shape* /*edge*/)
{
    return false;
}

inline bool isLoop(const b2ChainShape& chain)
{
    return chain.m_count > 3 && chain.m_vertices[0] == chain.m_vertices[chain.m_count - 1];
}

inline b2Transform transformOf(const bsc_motion_& motion)
{
    return {b2Vec2(static_cast<float>(motion.at.x), static_cast<float>(motion.at.y)),
            b2Rot(static_cast<float>(motion.radians))};
}

/// Returns the filter that a world has until the game gives it one.
inline const b2ContactFilter* usualFilter()
{
    static const b2ContactFilter* const filter =
        std::unique_ptr<b2World>(new b2World(b2Vec2(0, 0)))->GetContactManager().m_contactFilter;  // NOLINT: C++11.
    return filter;
}

inline bsc_engine engine()
{
    bsc_engine rules{};
    rules.name = "Box2D 2.4";
    rules.margin = 2 * static_cast<double>(b2_linearSlop);
    rules.lag = 1;
    rules.never = BSC_NEVER(BSC_STATIC, BSC_STATIC) | BSC_NEVER(BSC_STATIC, BSC_KINEMATIC) |
                  BSC_NEVER(BSC_KINEMATIC, BSC_KINEMATIC);
    return rules;
}

/// A contact's details, which outlast the contact itself.
struct Touch {
    const b2Contact* contact;
    const b2Fixture* a;
    const b2Fixture* b;
    b2WorldManifold manifold;
    int32 pointCount;
    float impulse = 0;

    explicit Touch(const b2Contact& from)
        : contact(&from), a(from.GetFixtureA()), b(from.GetFixtureB()), pointCount(from.GetManifold()->pointCount)
    {
        manifold.normal.SetZero();
        from.GetWorldManifold(&manifold);
        for (int32 i = 0; i < pointCount; ++i) impulse += from.GetManifold()->points[i].normalImpulse;
    }
};

/// What happened within the last step, and cannot be read from the world after it.
struct StepLog {
    const bsc_capture* capture = nullptr;
    Records<b2Body, BodyRecord> bodies;
    Records<b2Fixture, FixtureRecord> fixtures;
    std::vector<Touch> begun;
    std::vector<const b2Contact*> ended;
    std::vector<std::pair<const b2Fixture*, const b2Fixture*>> disabled;

    /// The limit is for a game that goes on stepping, but has stopped sending.
    bool records(const b2Contact& contact) const
    {
        const size_t most = 1000000;
        return bsc_is_recording(capture) != 0 && begun.size() + ended.size() + disabled.size() < most &&
               contact.GetFixtureA()->GetBody()->GetWorld()->IsLocked();
    }
};

/// Stands in front of one of the game's listeners. The world may outlive the capture, or the capture the world, and
/// neither can be told of the other's end. So a relay is never freed: it goes on passing calls to its listener, and is
/// used again whenever the same world and listener meet.
template <typename Listener, typename Self>
class Relay : public Listener {
public:
    /// Returns the relay to put in the place of `listener`, which is `listener` itself if that is one.
    static Self* before(Listener* listener, const b2World& world)
    {
        static std::atomic<Self*> newest(nullptr);
        for (Self* each = newest; each != nullptr; each = each->m_older) {
            if (each->m_world == &world && (each == listener || each->next == listener)) return each;
        }
        Self* made = new Self();
        made->next = listener;
        made->m_world = &world;
        made->m_older = newest;
        while (!newest.compare_exchange_weak(made->m_older, made)) {
        }
        return made;
    }

    Listener* next = nullptr;
    StepLog* log = nullptr;

private:
    const b2World* m_world = nullptr;
    Self* m_older = nullptr;
};

class ContactRelay final : public Relay<b2ContactListener, ContactRelay> {
public:
    void BeginContact(b2Contact* contact) override
    {
        if (log != nullptr && log->records(*contact)) log->begun.emplace_back(*contact);
        if (next != nullptr) next->BeginContact(contact);
    }

    void EndContact(b2Contact* contact) override
    {
        if (log != nullptr && log->records(*contact)) log->ended.push_back(contact);
        if (next != nullptr) next->EndContact(contact);
    }

    void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override
    {
        if (next != nullptr) next->PreSolve(contact, oldManifold);
        if (!contact->IsEnabled() && log != nullptr && log->records(*contact))
            log->disabled.emplace_back(contact->GetFixtureA(), contact->GetFixtureB());
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override
    {
        if (next != nullptr) next->PostSolve(contact, impulse);
    }
};

class DestructionRelay final : public Relay<b2DestructionListener, DestructionRelay> {
public:
    void SayGoodbye(b2Joint* joint) override
    {
        if (next != nullptr) next->SayGoodbye(joint);
    }

    /// Box2D calls this only when the fixture's body is destroyed.
    void SayGoodbye(b2Fixture* fixture) override
    {
        if (next != nullptr) next->SayGoodbye(fixture);
        if (log == nullptr) return;
        log->bodies.forget(fixture->GetBody());
        log->fixtures.forget(fixture);
    }
};

class Adapter : public bsc_adapter_ {
public:
    /// Returns the capture's adapter, making it if need be. Returns null if it has none and can have none.
    static Adapter* of(bsc_capture* capture)
    {
        if (capture != nullptr && capture->adapter == nullptr) capture->adapter = new (std::nothrow) Adapter(capture);
        const bool has = capture != nullptr && capture->adapter != nullptr && capture->adapter->kind == BSC_FOR_BOX2D_;
        return has ? static_cast<Adapter*>(capture->adapter) : nullptr;
    }

    ~Adapter()
    {
        leave(m_contactRelay);
        leave(m_destructionRelay);
    }
    Adapter(const Adapter&) = delete;
    Adapter& operator=(const Adapter&) = delete;

    void name(const b2Body& body, const char* type)
    {
        watchDestruction(*body.GetWorld());
        if (BodyRecord* record = m_log.bodies.obtain(&body)) record->type = bsc_lasting_type_(m_capture, type);
    }

    uint64_t idOf(const b2Fixture& fixture)
    {
        const FixtureRecord* record = recordOf(fixture);
        return record != nullptr ? record->id : 0;
    }

    /// Puts the relays in place. The game may set its own listeners at any time, so this is done on every frame.
    void watch(const b2World& world)
    {
        watchDestruction(world);
        b2ContactListener* listener = world.GetContactManager().m_contactListener;
        if (join(m_contactRelay, listener, world)) const_cast<b2World&>(world).SetContactListener(m_contactRelay);
    }

    void send(const b2World& world)
    {
        const float rate = world.*memberOf(StepRate());
        m_dt = rate > 0 ? 1 / static_cast<double>(rate) : 0;
        m_stamp = bsc_stamp_(m_capture);
        m_filter = world.GetContactManager().m_contactFilter;
        m_hasOwnFilter = m_filter != usualFilter();
        if (readBodies(world)) {
            bsc_step_length(m_capture, m_dt);
            sendContacts(world);
            sendLog();
            sendExcuses(world);
            for (const b2Fixture* fixture : m_fixtures) sendFixture(*fixture);
            sendTimings(world.GetProfile());
        } else {
            bsc_drop_frame_(m_capture);
        }
        m_log.begun.clear();
        m_log.ended.clear();
        m_log.disabled.clear();
    }

    /// This is for b2BroadPhase::Query.
    bool QueryCallback(int32 proxy)
    {
        m_nearby.push_back(proxy);
        return true;
    }

private:
    explicit Adapter(bsc_capture* capture) : bsc_adapter_(), m_capture(capture)
    {
        kind = BSC_FOR_BOX2D_;
        release = [](bsc_adapter_* adapter) { delete static_cast<Adapter*>(adapter); };
        m_log.capture = capture;
        capture->has_candidates = 1;
    }

    template <typename Own>
    void leave(Own* relay)
    {
        if (relay != nullptr && relay->log == &m_log) relay->log = nullptr;
    }

    /// Returns true if the world must be given `relay` in the place of `listener`.
    template <typename Own, typename Listener>
    bool join(Own*& relay, Listener* listener, const b2World& world)
    {
        if (relay != nullptr && relay == listener && relay->log == &m_log) return false;
        leave(relay);
        relay = Own::before(listener, world);
        relay->log = &m_log;
        return true;
    }

    void watchDestruction(const b2World& world)
    {
        if (join(m_destructionRelay, world.*memberOf(Goodbyes()), world))
            const_cast<b2World&>(world).SetDestructionListener(m_destructionRelay);
    }

    FixtureRecord* recordOf(const b2Fixture& fixture)
    {
        FixtureRecord* record = m_log.fixtures.obtain(&fixture);
        // Nothing tells of a fixture that is destroyed on its own, so its address may have gone to another body.
        if (record == nullptr || (record->id != 0 && record->body == fixture.GetBody())) return record;
        m_log.fixtures.forget(&fixture);
        record->id = ++m_lastId;
        record->body = fixture.GetBody();
        return record;
    }

    /// Decides whether a body has been teleported since the last frame. A body that the game places a little further
    /// on every frame has not.
    void judgeMove(const b2Body& body, const bsc_motion_& now, BodyRecord& record) const
    {
        const double furthestPush = 80 * static_cast<double>(b2_linearSlop);
        const b2Sweep& sweep = body.*memberOf(Sweep());
        const auto isAsBefore = [&](const b2Vec2& centre, float angle) {
            return isAt(centre, record.centre) && static_cast<double>(angle) == record.motion.radians;
        };
        // A time of impact moves the sweep's start, and then only the size of the step can tell.
        const bool isPlain = sweep.alpha0 == 0 || body.GetType() == b2_staticBody || !body.IsEnabled();
        const bool startedElsewhere = !isAsBefore(sweep.c, sweep.a) && !isAsBefore(sweep.c0, sweep.a0);
        const bool isSwitched = body.IsEnabled() != record.enabled;
        const bool wasMovedByHand = record.movedByHand;
        record.movedByHand = startedElsewhere && isPlain;
        record.jumped = startedElsewhere && (isSwitched || (isPlain && !wasMovedByHand) ||
                                             bsc_strays_(&record.motion, &now, m_dt, 1, furthestPush) != 0);
    }

    void readBody(const b2Body& body, BodyRecord& record)
    {
        bsc_motion_ now{pointOf(body.GetPosition()), {0, 0}, static_cast<double>(body.GetAngle()), 0};
        if (body.IsEnabled()) {
            now.velocity = pointOf(body.GetLinearVelocityFromWorldPoint(body.GetPosition()));
            now.spin = static_cast<double>(body.GetAngularVelocity());
        }
        const bool wasSeen = record.id != 0 && record.entry.seen + 1 == m_stamp;
        record.jumped = false;
        if (wasSeen) judgeMove(body, now, record);
        record.tested = wasSeen && !record.jumped ? record.motion : now;
        record.motion = now;
        record.centre = pointOf(body.GetWorldCenter());
        record.enabled = body.IsEnabled();
        record.entry.seen = m_stamp;
        if (record.id == 0) record.id = ++m_lastId;
    }

    /// Returns false if there is no memory.
    bool readBodies(const b2World& world)
    {
        m_fixtures.clear();
        for (const b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext()) {
            BodyRecord* owner = m_log.bodies.obtain(body);
            if (owner == nullptr) return false;
            for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
                FixtureRecord* record = recordOf(*fixture);
                if (record == nullptr) return false;
                record->entry.seen = m_stamp;
                record->owner = owner;
                record->lineTouched = 0;
                record->unsure = false;
                m_fixtures.push_back(fixture);
            }
            readBody(*body, *owner);
        }
        m_log.bodies.sweep(m_stamp);
        m_log.fixtures.sweep(m_stamp);
        return true;
    }

    void sendTouch(const Touch& touch, const FixtureRecord& a, FixtureRecord& b, bool pushes)
    {
        const bsc_point points[b2_maxManifoldPoints] = {
            touch.pointCount > 0 ? pointOf(touch.manifold.points[0]) : bsc_point(),
            touch.pointCount > 1 ? pointOf(touch.manifold.points[1]) : bsc_point()};
        bsc_contact contact{};
        contact.id = a.id;
        contact.other_id = b.id;
        contact.normal = pointOf(touch.manifold.normal);
        contact.points = points;
        contact.point_count = static_cast<size_t>(touch.pointCount);
        for (int32 i = 0; i < touch.pointCount; ++i)
            contact.depth = bsc_larger_(contact.depth, -static_cast<double>(touch.manifold.separations[i]));
        contact.impulse = static_cast<double>(touch.impulse);
        contact.held = isResting(*a.body) && isResting(*b.body) ? 1 : 0;
        contact.sensor = pushes && touch.pointCount > 0 ? 0 : 1;
        bsc_touch_(m_capture, &contact);
        if (isLine(*touch.a)) b.lineTouched = a.id;
    }

    void sendContacts(const b2World& world)
    {
        m_besideLines.clear();
        for (b2Contact* each = world.GetContactManager().m_contactList; each != nullptr; each = each->GetNext()) {
            FixtureRecord& a = *m_log.fixtures.find(each->GetFixtureA());
            FixtureRecord& b = *m_log.fixtures.find(each->GetFixtureB());
            bsc_candidate(m_capture, a.id, b.id);
            if (each->IsTouching()) {
                sendTouch(Touch(*each), a, b, each->IsEnabled());
            } else if (isLine(*each->GetFixtureA())) {
                m_besideLines.push_back(each);
            }
            if (m_hasOwnFilter && !b2ContactFilter().ShouldCollide(each->GetFixtureA(), each->GetFixtureB()) &&
                accepts(*each->GetFixtureA(), *each->GetFixtureB()))
                a.overruled = b.overruled = true;
        }
    }

    void sendLog()
    {
        std::sort(m_log.ended.begin(), m_log.ended.end(), std::less<const b2Contact*>());  // NOLINT: C++11.
        for (const Touch& touch : m_log.begun) {
            const FixtureRecord* a = m_log.fixtures.find(touch.a);
            FixtureRecord* b = m_log.fixtures.find(touch.b);
            if (a != nullptr && b != nullptr &&
                std::binary_search(m_log.ended.begin(), m_log.ended.end(), touch.contact,
                                   std::less<const b2Contact*>()))  // NOLINT: C++11.
                sendTouch(touch, *a, *b, true);
        }
        for (const auto& pair : m_log.disabled) {
            const FixtureRecord* a = m_log.fixtures.find(pair.first);
            const FixtureRecord* b = m_log.fixtures.find(pair.second);
            if (a != nullptr && b != nullptr) bsc_ignore(m_capture, a->id, b->id, "PreSolve disables their contact");
        }
    }

    bool accepts(b2Fixture& a, b2Fixture& b) const { return m_filter == nullptr || m_filter->ShouldCollide(&a, &b); }

    /// Says why a one-sided edge does not touch a shape that overlaps it or has come through it, if that is so.
    void excuseEdge(const b2Contact& contact)
    {
        const b2Fixture& line = *contact.GetFixtureA();
        const b2Fixture& other = *contact.GetFixtureB();
        FixtureRecord& a = *m_log.fixtures.find(&line);
        const FixtureRecord& b = *m_log.fixtures.find(&other);
        if (line.IsSensor() || other.IsSensor() || b.lineTouched == a.id) return;
        b2EdgeShape edge;
        bool isAtAnEnd = true;
        if (line.GetType() == b2Shape::e_chain) {
            const auto& chain = *static_cast<const b2ChainShape*>(line.GetShape());
            chain.GetChildEdge(&edge, contact.GetChildIndexA());
            isAtAnEnd =
                !isLoop(chain) && (contact.GetChildIndexA() == 0 || contact.GetChildIndexA() == chain.m_count - 2);
        } else {
            edge = *static_cast<const b2EdgeShape*>(line.GetShape());
        }
        if (!isOneSided(&edge)) return;

        const b2Vec2 centroid = other.GetType() == b2Shape::e_circle
                                    ? static_cast<const b2CircleShape*>(other.GetShape())->m_p
                                    : static_cast<const b2PolygonShape*>(other.GetShape())->m_centroid;
        const b2Transform& lineNow = line.GetBody()->GetTransform();
        const b2Transform& otherNow = other.GetBody()->GetTransform();
        const b2Vec2 from = b2MulT(transformOf(a.owner->tested), b2Mul(transformOf(b.owner->tested), centroid));
        const b2Vec2 to = b2MulT(lineNow, b2Mul(otherNow, centroid));
        const b2Vec2 along = edge.m_vertex2 - edge.m_vertex1;
        const bool wasBehind = b2Cross(from - edge.m_vertex1, along) < 0;
        if (!wasBehind && !isAtAnEnd) return;
        const bool cameThrough = wasBehind && b2Cross(to - edge.m_vertex1, along) >= 0;
        if (!cameThrough && !b2TestOverlap(&edge, 0, other.GetShape(), 0, lineNow, otherNow)) return;
        const float share = b2Dot(to - edge.m_vertex1, along);
        if (wasBehind) bsc_ignore(m_capture, a.id, b.id, "one is behind the other's one-sided edge");
        if (!wasBehind && (share < 0 || share > along.LengthSquared())) a.unsure = true;
    }

    /// Returns why Box2D makes no contact between two fixtures, if their masks, groups, kinds of body and joints do not
    /// say. Otherwise it returns null.
    const char* excuseFor(b2Fixture& a, b2Fixture& b, bool isOverruled) const
    {
        if (isLine(a) && isLine(b)) return "edges never collide with edges";
        if (!m_hasOwnFilter || accepts(a, b)) return nullptr;
        if (b2ContactFilter().ShouldCollide(&a, &b)) return "the contact filter refuses them";
        if (!isOverruled) return nullptr;
        const int16 group = a.GetFilterData().groupIndex;
        return group < 0 && group == b.GetFilterData().groupIndex
                   ? "they share a negative group index"
                   : "the maskBits of one lack the categoryBits of the other";
    }

    /// Looks round a fixture for others that Box2D has passed over.
    void excuseNeighbours(b2Fixture& fixture, const b2BroadPhase& phase)
    {
        const FixtureRecord& own = *m_log.fixtures.find(&fixture);
        b2AABB area = fixture.GetAABB(0);
        for (int32 child = 1; child < fixture.GetShape()->GetChildCount(); ++child)
            area.Combine(fixture.GetAABB(child));
        m_nearby.clear();
        phase.Query(this, area);
        for (const int32 proxy : m_nearby) {
            b2Fixture& other = *static_cast<const b2FixtureProxy*>(phase.GetUserData(proxy))->fixture;
            if (other.GetBody() == fixture.GetBody()) continue;
            const FixtureRecord& theirs = *m_log.fixtures.find(&other);
            if (const char* excuse = excuseFor(fixture, other, own.overruled || theirs.overruled))
                bsc_ignore(m_capture, own.id, theirs.id, excuse);
        }
    }

    void sendExcuses(const b2World& world)
    {
        for (const b2Contact* contact : m_besideLines) excuseEdge(*contact);
        // A joint's getters are not const, though they change nothing.
        for (b2Joint* joint = const_cast<b2World&>(world).GetJointList(); joint != nullptr; joint = joint->GetNext()) {
            if (joint->GetCollideConnected()) continue;
            bsc_ignore(m_capture, m_log.bodies.find(joint->GetBodyA())->id, m_log.bodies.find(joint->GetBodyB())->id,
                       "a joint without collideConnected holds their bodies");
        }
        for (const b2Fixture* fixture : m_fixtures) {
            const b2Body& body = *fixture->GetBody();
            if ((m_hasOwnFilter || isLine(*fixture)) && body.GetType() == b2_dynamicBody && body.IsEnabled())
                excuseNeighbours(*const_cast<b2Fixture*>(fixture), world.GetContactManager().m_broadPhase);
        }
    }

    bsc_piece pieceOf(const b2Shape& shape)
    {
        bsc_piece piece{};
        piece.radius = static_cast<double>(shape.m_radius);
        m_points.clear();
        if (shape.GetType() == b2Shape::e_circle) {
            piece.centre = pointOf(static_cast<const b2CircleShape&>(shape).m_p);
        } else if (shape.GetType() == b2Shape::e_polygon) {
            const auto& polygon = static_cast<const b2PolygonShape&>(shape);
            piece.kind = BSC_POLYGON;
            for (int32 i = 0; i < polygon.m_count; ++i) m_points.push_back(pointOf(polygon.m_vertices[i]));
        } else if (shape.GetType() == b2Shape::e_edge) {
            const auto& edge = static_cast<const b2EdgeShape&>(shape);
            piece.kind = BSC_CHAIN;
            m_points = {pointOf(edge.m_vertex1), pointOf(edge.m_vertex2)};
        } else {
            const auto& chain = static_cast<const b2ChainShape&>(shape);
            piece.kind = isLoop(chain) ? BSC_LOOP : BSC_CHAIN;
            for (int32 i = 0; i < chain.m_count; ++i) m_points.push_back(pointOf(chain.m_vertices[i]));
            if (isLoop(chain)) m_points.pop_back();
        }
        piece.points = m_points.data();
        piece.point_count = m_points.size();
        return piece;
    }

    void sendFixture(const b2Fixture& fixture)
    {
        const FixtureRecord& record = *m_log.fixtures.find(&fixture);
        const BodyRecord& owner = *record.owner;
        const b2Body& body = *fixture.GetBody();
        const b2Filter& filter = fixture.GetFilterData();
        const bsc_piece piece = pieceOf(*fixture.GetShape());
        const bsc_masks masks{filter.categoryBits, filter.maskBits};
        bsc_object object{};
        object.id = record.id;
        object.body = kindOf(body);
        object.type = owner.type != nullptr ? owner.type : bsc_word_for_(object.body);
        object.shape = {&piece, 1, owner.motion.at, owner.motion.radians};
        object.part_of = owner.id;
        if (object.body != BSC_STATIC) object.velocity = &owner.motion.velocity;
        if (!record.overruled) object.masks = &masks;
        if (!record.overruled) object.group = filter.groupIndex;
        if (!body.IsEnabled()) object.off = "its body is disabled";
        object.sensor = fixture.IsSensor() ? 1 : 0;
        object.jumped = owner.jumped ? 1 : 0;
        object.asleep = object.body != BSC_STATIC && !body.IsAwake() ? 1 : 0;
        object.one_way = record.unsure ? 1 : 0;
        bsc_add_object(m_capture, &object);
    }

    void sendTimings(const b2Profile& times)
    {
        const float rest = times.step - times.broadphase - times.collide;
        bsc_timing(m_capture, "broad phase", static_cast<double>(times.broadphase));
        bsc_timing(m_capture, "contacts", static_cast<double>(times.collide));
        bsc_timing(m_capture, "the rest of the step", bsc_larger_(0, static_cast<double>(rest)));
    }

    bsc_capture* m_capture;
    StepLog m_log;
    ContactRelay* m_contactRelay = nullptr;
    DestructionRelay* m_destructionRelay = nullptr;
    uint64_t m_lastId = 0;

    // These are of the frame that is being sent.
    uint64_t m_stamp = 0;
    double m_dt = 0;
    b2ContactFilter* m_filter = nullptr;
    bool m_hasOwnFilter = false;
    std::vector<const b2Fixture*> m_fixtures;
    std::vector<const b2Contact*> m_besideLines;
    std::vector<int32> m_nearby;
    std::vector<bsc_point> m_points;
};

/// Returns the adapter of a capture, even of one that was opened with `bsc_open`.
inline Adapter* adapterOf(bsc_capture* capture)
{
    const bsc_engine rules = engine();
    if (capture != nullptr && capture->adapter == nullptr) bsc_adapt_(capture, &rules);
    return Adapter::of(capture);
}

}  // namespace bsc_detail

/// Opens a capture for a Box2D world. `target` is as for `bsc_open`. Pass false for `yUp` if the game's y points down.
inline bsc_capture* bsc_open_box2d(const char* target, double pixelsPerMetre = 32, bool yUp = true)
{
    const bsc_engine rules = bsc_detail::engine();
    bsc_capture* capture = bsc_open_adapted_(target, "Box2D", pixelsPerMetre, yUp ? 1 : 0, &rules);
    bsc_detail::Adapter::of(capture);
    return capture;
}

/// Gives a body's fixtures a type, until the body is destroyed. Without one, the type is the kind of body.
inline void bsc_box2d_type(bsc_capture* capture, const b2Body* body, const char* type)
{
    bsc_detail::Adapter* adapter = bsc_detail::adapterOf(capture);
    if (adapter != nullptr && body != nullptr) adapter->name(*body, type);
}

/// Returns a fixture's id in the trace, for calls such as `bsc_add_query` and `bsc_pool_fire`.
inline uint64_t bsc_box2d_id(bsc_capture* capture, const b2Fixture* fixture)
{
    bsc_detail::Adapter* adapter = bsc_detail::adapterOf(capture);
    return adapter != nullptr && fixture != nullptr ? adapter->idOf(*fixture) : 0;
}

/// Sends the world's fixtures, contacts and timings, and ends the frame.
inline void bsc_box2d(bsc_capture* capture, const b2World& world)
{
    bsc_detail::Adapter* adapter = bsc_detail::adapterOf(capture);
    if (adapter != nullptr && bsc_is_recording(capture) != 0) adapter->send(world);
    bsc_end_frame(capture);
    if (adapter != nullptr && bsc_is_recording(capture) != 0) adapter->watch(world);
}

// NOLINTEND(readability-identifier-naming)

#endif

#endif
