#include "core/sim/push_apart.h"

#include "core/physics/walkable.h"
#include "core/shapes/narrow_phase.h"
#include "core/sim/surface.h"

namespace broadscope {
namespace {

/// Returns how far the boxes overlap on each axis. It is negative where there is a gap.
Vec2 depthOf(const Box& a, const Box& b)
{
    return {std::min(a.right() - b.x, b.right() - a.x), std::min(a.bottom() - b.y, b.bottom() - a.y)};
}

/// Two objects, with the second brought to the first's side of any seam.
struct Impact {
    Box a;
    Box b;
    Box aBefore;
    Box bBefore;

    Impact(const SimulationState& sim, const Pair& pair)
    {
        const Object& first = sim.objects()[pair.a];
        const Object& second = sim.objects()[pair.b];
        a = first.box;
        b = sim.setup().space.nearestCopy(second.box, a);
        aBefore = a.movedTo(first.from);
        bBefore = b.movedBy(second.from - second.box.position());
    }

    /// Boxes that overlap by less than this count as touching, because a push leaves them apart only to within
    /// rounding.
    static constexpr float touching = 0.01F;

    [[nodiscard]] bool wereLevel() const { return depthOf(aBefore, bBefore).y > touching; }
    [[nodiscard]] bool wereStacked() const { return depthOf(aBefore, bBefore).x > touching; }

    /// Returns the direction that pushes the first box out of the second.
    [[nodiscard]] Vec2 normal(bool cornersSnag) const
    {
        const Vec2 depth = depthOf(a, b);
        const bool sideways = wereLevel() != wereStacked()
                                  ? wereLevel()
                                  : (cornersSnag && !wereLevel()) || std::abs(depth.x) < std::abs(depth.y);
        const Vec2 apart = aBefore.centre() - bBefore.centre();
        if (sideways) return {apart.x < 0 ? -1.0F : 1.0F, 0};
        return {0, apart.y <= 0 ? -1.0F : 1.0F};
    }

    [[nodiscard]] float depthAlong(Vec2 way) const
    {
        if (way.x != 0) return way.x < 0 ? a.right() - b.x : b.right() - a.x;
        return way.y < 0 ? a.bottom() - b.y : b.bottom() - a.y;
    }
};

bool givesWay(const SimulationState& sim, ObjectId id)
{
    const Actor* actor = sim.actors.actorIn(id.slot);
    if (actor == nullptr) return true;
    if (actor->body != BodyKind::None) return actor->body == BodyKind::Dynamic;
    return actor->behaviour.steers() || sim.objects()[id].velocity != Vec2{};
}

/// Returns how readily an object gives way, from 0 for never. An object that follows a fixed route is a wall to those
/// that do not.
int lightness(const SimulationState& sim, ObjectId id)
{
    if (!givesWay(sim, id)) return 0;
    const Actor* actor = sim.actors.actorIn(id.slot);
    if (actor == nullptr) return 3;
    const BehaviourKind kind = actor->behaviour.kind;
    return kind == BehaviourKind::Patrol || kind == BehaviourKind::Orbit ? 1 : 2;
}

struct Shove {
    ObjectId other;
    Vec2 normal;
    float distance = 0;
    float speed = 0;
    Vec2 otherVelocity;
};

void shove(SimulationState& sim, ObjectId id, const Shove& by)
{
    ObjectStore& objects = sim.objects();
    objects.moveTo(id, objects[id].box.position() + by.normal * by.distance);
    objects.disturb(id);
    objects.setVelocity(id, objects[id].velocity + by.normal * by.speed);
    if (sim.pushes) sim.pushes->push_back({by.other.slot, id.slot, by.normal});
    Actor* actor = sim.actors.actorIn(id.slot);
    if (actor != nullptr && isWalkable(by.normal)) actor->state.landedOn = by.otherVelocity;
}

bool snagsOnSeams(const SimulationState& sim)
{
    return sim.setup().faults.contains(FaultKind::SeamSnag);
}

/// Two objects that meet by their shapes. The mover gives way at least as readily as the obstacle.
class ShapeImpact {
public:
    ShapeImpact(SimulationState& sim, const Pair& pair)
        : m_sim(sim), m_mover(pair.a), m_obstacle(pair.b), m_inPassing(pair.inPassing)
    {
        if (lightness(sim, m_mover) < lightness(sim, m_obstacle)) std::swap(m_mover, m_obstacle);
    }

    /// Returns true if the two are more than plain boxes to each other.
    [[nodiscard]] bool applies() const
    {
        return m_sim.objects()[m_mover].hasShape || m_sim.objects()[m_obstacle].hasShape || isOneWay(m_sim, m_mover) ||
               isOneWay(m_sim, m_obstacle) || meetsOutline();
    }

    [[nodiscard]] std::optional<shapes::Contact> first() const { return shapes::firstImpact(obstacle(), mover()); }

    /// Returns true if one is one-way, and the other is only passing through it.
    [[nodiscard]] bool onlyPasses() const
    {
        const std::optional<shapes::Contact> impact = first();
        return !impact || letsThrough(*impact) || (impact->time == 0 && dot(travel(), impact->normal) >= 0);
    }

    void resolve(bool bounce)
    {
        const std::optional<shapes::Contact> shortest = overlap();
        if (lightness(m_sim, m_mover) == 0 || (!shortest && !m_inPassing)) return;
        const std::optional<shapes::Contact> impact = first();
        if (!impact || letsThrough(*impact)) return;

        // The shortest way out may be through a thin line, or sideways off a tile. Then it goes back the way it came.
        const bool leaving = !shortest && impact->time == 0 && impact->depth > restingDepth;
        if (!leaving && (!shortest || dot(impact->normal, shortest->normal) < 0.5F)) {
            const float distance = impact->depth - dot(travel(), impact->normal) * (1 - impact->time);
            if (distance > 0) push(*impact, distance, bounce);
        }
        // In a corner, one push can leave it in the other side.
        for (int attempt = 0; attempt < 3; ++attempt) {
            const std::optional<shapes::Contact> contact = overlap();
            if (!contact || letsThrough({contact->normal})) break;
            push(*contact, contact->depth, bounce);
        }
    }

private:
    /// What began the step no deeper in a surface than this many pixels was resting on it.
    static constexpr float restingDepth = 1;

    [[nodiscard]] bool meetsOutline() const
    {
        return hasSurface(m_sim, m_obstacle, m_mover) && lightness(m_sim, m_mover) > lightness(m_sim, m_obstacle);
    }

    [[nodiscard]] shapes::PlacedShape obstacle() const { return surfaceOf(m_sim, m_obstacle, m_mover, true); }
    [[nodiscard]] shapes::PlacedShape mover() const { return m_sim.objects().placedShapeIn(m_mover.slot); }
    [[nodiscard]] Vec2 travel() const { return (mover().travel() - obstacle().travel()).rounded(); }

    [[nodiscard]] std::optional<shapes::Contact> overlap() const
    {
        const std::optional<shapes::Contact> contact = shapes::contactBetween(obstacle(), mover());
        return contact && contact->depth > Impact::touching ? contact : std::nullopt;
    }

    /// Returns true if one is one-way, and the other did not come down on it from above.
    [[nodiscard]] bool letsThrough(const shapes::Contact& impact) const
    {
        const bool wasInside = impact.time == 0 && impact.depth > restingDepth;
        return (isOneWay(m_sim, m_obstacle) && (wasInside || impact.normal.y > -0.5F)) ||
               (isOneWay(m_sim, m_mover) && (wasInside || impact.normal.y < 0.5F));
    }

    void push(const shapes::Contact& contact, float distance, bool bounce)
    {
        // On ground that it can walk, a player is pushed straight up, or it would slide.
        const bool stands = isPlatformPlayer(m_sim, m_mover) && isWalkable(contact.normal) && !bounce;
        const Vec2 way = stands ? Vec2{0, -1} : contact.normal;
        const Vec2 ofObstacle = velocityAt(m_sim, m_obstacle, contact.points[0]);
        const Vec2 ofMover = m_sim.objects()[m_mover].velocity;
        const float share = lightness(m_sim, m_mover) == lightness(m_sim, m_obstacle) ? 0.5F : 1.0F;
        const float speed = std::max(0.0F, dot(ofObstacle - ofMover, way)) * (bounce ? 2 * share : share);
        const float reach = share * distance / dot(way, contact.normal);
        shove(m_sim, m_mover, {m_obstacle, way, reach, speed, ofObstacle});
        if (share < 1) shove(m_sim, m_obstacle, {m_mover, -way, reach, speed, ofMover});
    }

    SimulationState& m_sim;
    ObjectId m_mover;
    ObjectId m_obstacle;
    bool m_inPassing;
};

void pushBoxesApart(SimulationState& sim, const Pair& pair, bool bounce)
{
    const int lightnessA = lightness(sim, pair.a);
    const int lightnessB = lightness(sim, pair.b);
    const Impact impact(sim, pair);
    const Vec2 depth = depthOf(impact.a, impact.b);
    // A swept pair that had overlapped before the step is only leaving.
    const bool wentThrough = pair.inPassing && !(impact.wereLevel() && impact.wereStacked());
    const bool inside = std::min(depth.x, depth.y) > Impact::touching;
    if (lightnessA + lightnessB == 0 || !(inside || wentThrough)) return;

    const Vec2 normal = impact.normal(snagsOnSeams(sim));
    const float distance = impact.depthAlong(normal);
    if (distance <= 0) return;
    const Vec2 velocityA = sim.objects()[pair.a].velocity;
    const Vec2 velocityB = sim.objects()[pair.b].velocity;
    const float closing = std::max(0.0F, dot(velocityB - velocityA, normal));
    const float speed = bounce ? 2 * closing : closing;
    const float share = lightnessA == lightnessB ? 0.5F : 1.0F;
    if (lightnessA >= lightnessB) shove(sim, pair.a, {pair.b, normal, distance * share, speed * share, velocityB});
    if (lightnessB >= lightnessA) shove(sim, pair.b, {pair.a, -normal, distance * share, speed * share, velocityA});
}

}  // namespace

float pushOrderOf(SimulationState& sim, const Pair& pair)
{
    constexpr float last = 2;
    float order = last;
    if (const ShapeImpact shapes(sim, pair); shapes.applies()) {
        if (const std::optional<shapes::Contact> first = shapes.first()) order = first->time;
    } else if (const Impact boxes(sim, pair); boxes.wereLevel() != boxes.wereStacked()) {
        order = 0;
    }
    return snagsOnSeams(sim) ? last - order : order;
}

bool passesOneWay(SimulationState& sim, const Pair& pair)
{
    const auto isPlatform = [&](ObjectId id) { return sim.objects().contains(id) && isOneWay(sim, id); };
    if (!isPlatform(pair.a) && !isPlatform(pair.b)) return false;
    return sim.objects().contains(pair.a) && sim.objects().contains(pair.b) && ShapeImpact(sim, pair).onlyPasses();
}

void pushApart(SimulationState& sim, const Pair& pair, bool bounce)
{
    if (ShapeImpact impact(sim, pair); impact.applies()) return impact.resolve(bounce);
    pushBoxesApart(sim, pair, bounce);
}

}  // namespace broadscope
