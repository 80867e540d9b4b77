#include "core/sim/slopes.h"

#include "core/contacts/queries.h"

namespace broadscope {
namespace {

/// A player that is this many pixels from a slope, or nearer, stands on it.
constexpr float standingGap = 2.5F;
/// The steepest slope that can be walked rises this far for each pixel across.
constexpr float steepestRise = 1.21F;

/// What a box meets when it is lowered from a little above its place to a little below.
struct Footing {
    std::optional<float> drop;  ///< How far below the box the ground is, if there is any that can be walked on.
    Vec2 velocity;              ///< The ground's.
    bool onOutline = false;
    bool barred = false;         ///< A wall or a steep slope is in the way of the run.
    bool barredBySlope = false;  ///< It is an outline that faces upward.
};

class GroundProbe {
public:
    GroundProbe(SimulationState& sim, const Actor& player, float run)
        : m_sim(sim), m_player(player), m_run(run),
          m_reach(std::abs(run) / stepsPerSecond * steepestRise + standingGap), m_box(sim.objects()[player.id].box)
    {
        // Box2D lets a body sink a fraction of a pixel into a wall.
        const float inset = player.body == BodyKind::None ? 0.02F : 0.7F;
        if (m_box.width > 4 * inset) m_box = {m_box.x + inset, m_box.y, m_box.width - 2 * inset, m_box.height};
        m_nearby = queryBox(sim.world, m_box.grownBy(2 * m_reach)).hits;
        std::erase_if(m_nearby, [this](ObjectId id) { return !blocksPlayer(id); });
    }

    /// Probes where the player would be after running for this share of a step.
    [[nodiscard]] Footing after(float share) const
    {
        const Box box = m_box.movedBy({m_run * share / stepsPerSecond, 0});
        const shapes::PlacedShape lowered(Path{box.movedBy({0, 2 * m_reach}), box.position() - Vec2{0, m_reach}});
        Footing footing;
        float first = 2;
        for (const ObjectId id : m_nearby) {
            const Box other = m_sim.setup().space.nearestCopy(m_sim.objects()[id].box, box);
            const shapes::Collider* outline = m_sim.actors.outlineIn(id.slot);
            const std::optional<shapes::Contact> contact = shapes::firstImpact(
                outline != nullptr ? shapes::PlacedShape(*outline, {other.position()}) : shapes::PlacedShape(other),
                lowered);
            if (!contact) continue;
            const float drop = (3 * contact->time - 1) * m_reach;
            const bool walkable = isWalkable(contact->normal);
            if (!walkable && drop < 0 && contact->normal.x * m_run < 0) {
                footing.barred = true;
                footing.barredBySlope = footing.barredBySlope || (outline != nullptr && contact->normal.y < -0.05F);
            }
            // What the box overlaps from the start is a wall or a ceiling.
            if (contact->time == 0 || contact->time >= first) continue;
            first = contact->time;
            footing.drop = walkable ? std::optional(drop) : std::nullopt;
            footing.velocity = m_sim.objects()[id].velocity;
            footing.onOutline = outline != nullptr;
        }
        return footing;
    }

private:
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

SlopeStep followSlopes(SimulationState& sim, const Actor& player, float run)
{
    const float gravity = sim.setup().gravity.y;
    // The probe is a box, so a body with an outline of its own is left to Box2D.
    const bool isBox = player.body == BodyKind::None ||
                       (player.body == BodyKind::Dynamic && sim.actors.outlineIn(player.id.slot) == nullptr);
    if (!sim.actors.hasOutlines() || gravity <= 0 || !isBox) return {run};

    const GroundProbe probe(sim, player, run);
    const Footing here = probe.after(0);
    // At a crest, Box2D may hold a body up for one step. It then catches up with the slope.
    const bool standing = here.drop && (player.state.onSlope || std::abs(*here.drop) <= standingGap);
    float share = 1;
    Footing ahead = probe.after(share);
    // Shorter steps bring it close to what bars the way. Box2D would push it up a slope of any steepness.
    while (share > 0 && (ahead.barredBySlope || (ahead.barred && standing && here.onOutline))) {
        share = share > 0.25F ? share / 2 : 0;
        ahead = probe.after(share);
    }
    if (!standing || !ahead.drop || !(here.onOutline || ahead.onOutline)) return {run * share};

    const float rise = std::min(0.0F, *ahead.drop - *here.drop) * stepsPerSecond;
    const bool jumping = sim.objects()[player.id].velocity.y < here.velocity.y + rise - 2 * gravity / stepsPerSecond;
    if (jumping && !player.state.onSlope) return {run * share};

    // Box2D keeps bodies a little apart. Pulling one nearer would make it creep down the slope.
    const float keptGap = player.body == BodyKind::None ? 0 : std::clamp(*here.drop, 0.0F, 1.5F);
    return {run * share, here.velocity, (*ahead.drop - keptGap) * stepsPerSecond};
}

}  // namespace broadscope
