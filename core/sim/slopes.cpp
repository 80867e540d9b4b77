#include "core/sim/slopes.h"

#include "core/contacts/queries.h"
#include "core/physics/walkable.h"
#include "core/sim/surface.h"

namespace broadscope {
namespace {

/// A player that is this many pixels from a slope, or nearer, stands on it.
constexpr float standingGap = 2.5F;
/// The steepest slope that can be walked rises this far for each pixel across.
constexpr float steepestRise = 1.21F;

/// What a player meets when it is lowered from a little above its place to a little below.
struct Footing {
    std::optional<float> drop;   ///< How far below the player the ground is, if there is any that can be walked on.
    Vec2 velocity;               ///< The ground's.
    bool sloped = false;         ///< The player must follow the ground, which may slope or be a lift.
    bool barred = false;         ///< A fixed wall or a steep slope is in the way of the run.
    bool barredBySlope = false;  ///< It is no plain box, and faces upward.
};

class GroundProbe {
public:
    GroundProbe(SimulationState& sim, const Actor& player, float run)
        : m_sim(sim), m_player(player), m_run(run),
          m_reach(std::abs(run) / stepsPerSecond * steepestRise + standingGap), m_box(sim.objects()[player.id].box)
    {
        const float inset = probeInsetFor(player.body);
        if (m_box.width > 4 * inset) m_box = {m_box.x + inset, m_box.y, m_box.width - 2 * inset, m_box.height};
        const Box area = m_box.grownBy(2 * m_reach);
        const Space& space = sim.setup().space;
        // A player that reaches all round a wrapping world has no one ground under it.
        if (space.wraps() && (area.width > space.bounds.width || area.height > space.bounds.height)) return;
        m_nearby = queryBox(sim.world, area).hits;
        std::erase_if(m_nearby, [this](ObjectId id) { return !blocksPlayer(id); });
    }

    /// Probes where the player would be after running for this share of a step.
    [[nodiscard]] Footing after(float share) const
    {
        const shapes::PlacedShape lowered = loweredAfter({m_run * share / stepsPerSecond, 0});
        Footing footing;
        float first = 2;
        for (const ObjectId id : m_nearby) {
            const std::optional<shapes::Contact> contact =
                shapes::firstImpact(surfaceOf(m_sim, id, m_player.id, false), lowered);
            if (!contact || (isOneWay(m_sim, id) && !holdsFromBelow(id, *contact))) continue;
            // A player with a true shape may be round underneath, and to it even a box's corner is a slope.
            const bool sloped = m_player.probe || hasSurface(m_sim, id, m_player.id);
            const float drop = (3 * contact->time - 1) * m_reach;
            const bool walkable = isWalkable(contact->normal);
            if (!walkable && drop < 0 && contact->normal.x * m_run < 0 && !isLoose(id)) {
                footing.barred = true;
                footing.barredBySlope = footing.barredBySlope || (sloped && contact->normal.y < -0.05F);
            }
            // What the player overlaps from the start is a wall or a ceiling.
            if (contact->time == 0 || contact->time >= first) continue;
            first = contact->time;
            footing.drop = walkable ? std::optional(drop) : std::nullopt;
            footing.velocity = velocityAt(m_sim, id, contact->points[0]);
            footing.sloped = sloped || isLift(id);
        }
        return footing;
    }

private:
    [[nodiscard]] shapes::PlacedShape loweredAfter(Vec2 run) const
    {
        const Vec2 from = run - Vec2{0, m_reach};
        const Vec2 to = run + Vec2{0, 2 * m_reach};
        if (!m_player.probe) return shapes::PlacedShape(Path{m_box.movedBy(to), m_box.position() + from});
        // The probe is smaller than the player, so it is placed with the same middle and the same lowest point.
        const shapes::Pose pose = m_sim.objects().poseOf(m_player.id);
        const Box bounds = m_player.probe.boundsAt(pose);
        const Vec2 at = pose.at + Vec2{m_box.centre().x - bounds.centre().x, m_box.bottom() - bounds.bottom()};
        return {m_player.probe.collider(), {at + to, pose.angle}, {at + from, pose.angle}};
    }

    /// Returns true if the player can stand on a one-way object there, and is not on its way through it.
    [[nodiscard]] bool holdsFromBelow(ObjectId id, const shapes::Contact& contact) const
    {
        const std::optional<shapes::Contact> now = shapes::contactBetween(
            surfaceOf(m_sim, id, m_player.id, false), m_sim.objects().placedShapeIn(m_player.id.slot));
        return isWalkable(contact.normal) && (!now || now->depth < standingGap);
    }

    /// Returns true if the player can push the object along.
    [[nodiscard]] bool isLoose(ObjectId id) const { return m_sim.actors.actorIn(id.slot)->body == BodyKind::Dynamic; }

    /// Returns true if the object carries the player up or down. The player would fly off it when it turns back.
    [[nodiscard]] bool isLift(ObjectId id) const { return m_sim.objects()[id].velocity.y != 0 && !isLoose(id); }

    [[nodiscard]] bool blocksPlayer(ObjectId id) const
    {
        const Actor* other = m_sim.actors.actorIn(id.slot);
        const TypePair cell{m_sim.objects()[m_player.id].type, m_sim.objects()[id].type};
        if (other == nullptr || id == m_player.id || !m_sim.world.scene().matrix.interacts(cell)) return false;
        if (m_player.body != BodyKind::None && other->body != BodyKind::None) return m_sim.setup().blocksBodies(cell);
        const Reaction* reaction = m_sim.setup().reactionOf(cell);
        return reaction != nullptr && reaction->kind == ReactionKind::Block;
    }

    SimulationState& m_sim;
    const Actor& m_player;
    float m_run;
    float m_reach;  ///< How far up it looks for ground. It looks twice as far down.
    Box m_box;
    std::vector<ObjectId> m_nearby;
};

}  // namespace

SlopeStep followSlopes(SimulationState& sim, const Actor& player, float run, bool isCarried)
{
    const float gravity = sim.setup().gravity.y;
    // The probe has no outline, so a body with one is left to Box2D.
    const bool canProbe = player.body == BodyKind::None ||
                          (player.body == BodyKind::Dynamic && sim.actors.outlineIn(player.id.slot) == nullptr);
    const bool amongLevelBoxes =
        !sim.actors.hasOutlines() && !sim.objects().mayHaveShapes() && !player.state.onSlope && !isCarried;
    if (amongLevelBoxes || gravity <= 0 || !canProbe) return {run};

    const GroundProbe probe(sim, player, run);
    const Footing here = probe.after(0);
    // At a crest, Box2D may hold a body up for one step. It then catches up with the slope.
    const bool standing = here.drop && (player.state.onSlope || std::abs(*here.drop) <= standingGap);
    float share = 1;
    Footing ahead = probe.after(share);
    // Shorter steps bring it close to what bars the way. Box2D would push it up a slope of any steepness.
    while (share > 0 && (ahead.barredBySlope || (ahead.barred && standing && here.sloped))) {
        share = share > 0.25F ? share / 2 : 0;
        ahead = probe.after(share);
    }
    if (!standing || !ahead.drop || !(here.sloped || ahead.sloped)) return {run * share};

    const float rise = std::min(0.0F, *ahead.drop - *here.drop) * stepsPerSecond;
    const bool jumping = sim.objects()[player.id].velocity.y < here.velocity.y + rise - 2 * gravity / stepsPerSecond;
    if (jumping && !player.state.onSlope) return {run * share};

    // Box2D keeps bodies a little apart. Pulling one nearer would make it creep down the slope.
    const float keptGap = player.body == BodyKind::None ? 0 : std::clamp(*here.drop, 0.0F, 1.5F);
    return {run * share, here.velocity, (*ahead.drop - keptGap) * stepsPerSecond};
}

}  // namespace broadscope
