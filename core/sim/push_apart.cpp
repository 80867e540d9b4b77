#include "core/sim/push_apart.h"

#include "core/shapes/narrow_phase.h"
#include "core/sim/slopes.h"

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
    [[nodiscard]] Vec2 normal() const
    {
        const Vec2 depth = depthOf(a, b);
        const bool sideways = wereLevel() != wereStacked() ? wereLevel() : std::abs(depth.x) < std::abs(depth.y);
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
    Actor* actor = sim.actors.actorIn(id.slot);
    if (actor != nullptr && isWalkable(by.normal)) actor->state.landedOn = by.otherVelocity;
}

/// Moves a platform player out of an obstacle's outline. Returns false, and does nothing, for any other two objects.
bool pushOutOfOutline(SimulationState& sim, ObjectId player, ObjectId obstacle, bool bounce)
{
    const Actor* actor = sim.actors.actorIn(player.slot);
    if (actor == nullptr || actor->behaviour.kind != BehaviourKind::PlatformPlayer) return false;
    const shapes::Collider* outline = sim.actors.outlineIn(obstacle.slot);
    if (outline == nullptr || lightness(sim, player) <= lightness(sim, obstacle)) return false;

    const Object& mover = sim.objects()[player];
    const Object& ground = sim.objects()[obstacle];
    const Vec2 corner = sim.setup().space.nearestCopy(ground.box, mover.box).position();
    const shapes::PlacedShape surface(*outline, {corner}, {corner + (ground.from - ground.box.position())});
    const auto push = [&](Vec2 normal, float distance) {
        // On ground that can be walked the push is straight up, or the player would slide.
        const Vec2 way = isWalkable(normal) && !bounce ? Vec2{0, -1} : normal;
        const float closing = std::max(0.0F, dot(ground.velocity - mover.velocity, way));
        shove(sim, player, {way, distance / dot(way, normal), bounce ? 2 * closing : closing, ground.velocity});
    };
    const auto overlap = [&] {
        const std::optional<shapes::Contact> contact = shapes::contactBetween(surface, shapes::PlacedShape(mover.box));
        return contact && contact->depth > Impact::touching ? contact : std::nullopt;
    };
    const std::optional<shapes::Contact> shortest = overlap();
    if (!shortest) return true;

    // The shortest way out may be through a thin line, or sideways off a tile. Then it goes back the way it came.
    const std::optional<shapes::Contact> impact = shapes::firstImpact(surface, shapes::PlacedShape(mover.path()));
    if (impact && dot(impact->normal, shortest->normal) < 0.5F) {
        const Vec2 travel = mover.box.position() - mover.from - surface.travel().rounded();
        const float distance = impact->depth - dot(travel, impact->normal) * (1 - impact->time);
        if (distance > 0) push(impact->normal, distance);
    }
    // In a corner, one push can leave it in the other side.
    for (int attempt = 0; attempt < 3; ++attempt) {
        if (const std::optional<shapes::Contact> contact = overlap()) push(contact->normal, contact->depth);
    }
    return true;
}

}  // namespace

bool metSideOn(const SimulationState& sim, const Pair& pair)
{
    const Impact impact(sim, pair);
    return impact.wereLevel() != impact.wereStacked();
}

void pushApart(SimulationState& sim, const Pair& pair, bool bounce)
{
    if (pushOutOfOutline(sim, pair.a, pair.b, bounce) || pushOutOfOutline(sim, pair.b, pair.a, bounce)) return;
    const int lightnessA = lightness(sim, pair.a);
    const int lightnessB = lightness(sim, pair.b);
    const Impact impact(sim, pair);
    const Vec2 depth = depthOf(impact.a, impact.b);
    // A swept pair that had overlapped before the step is only leaving.
    const bool wentThrough = pair.inPassing && !(impact.wereLevel() && impact.wereStacked());
    const bool inside = std::min(depth.x, depth.y) > Impact::touching;
    if (lightnessA + lightnessB == 0 || !(inside || wentThrough)) return;

    const Vec2 normal = impact.normal();
    const float distance = impact.depthAlong(normal);
    if (distance <= 0) return;
    const Vec2 velocityA = sim.objects()[pair.a].velocity;
    const Vec2 velocityB = sim.objects()[pair.b].velocity;
    const float closing = std::max(0.0F, dot(velocityB - velocityA, normal));
    const float speed = bounce ? 2 * closing : closing;
    const float share = lightnessA == lightnessB ? 0.5F : 1.0F;
    if (lightnessA >= lightnessB) shove(sim, pair.a, {normal, distance * share, speed * share, velocityB});
    if (lightnessB >= lightnessA) shove(sim, pair.b, {-normal, distance * share, speed * share, velocityA});
}

}  // namespace broadscope
