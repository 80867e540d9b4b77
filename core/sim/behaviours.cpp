#include "core/sim/behaviours.h"

#include "core/sim/platform_player.h"

namespace broadscope {
namespace {

/// One actor's choice for one step.
class Steering {
public:
    Steering(SimulationState& sim, Actor& actor)
        : m_sim(sim), m_actor(actor), m_object(sim.objects()[actor.id]), m_state(actor.state),
          m_speed(actor.behaviour.speed)
    {}

    void steer(Buttons buttons)
    {
        const Vec2 velocity = choose(buttons);
        m_sim.objects().setVelocity(m_actor.id, velocity);
        m_state.cameFrom = origin();
        m_state.landedOn.reset();
    }

private:
    /// A patrol has arrived when it is this many pixels from its point.
    static constexpr float arrived = 0.05F;

    Vec2 choose(Buttons buttons)
    {
        const Vec2 pushed{static_cast<float>(buttons.right) - static_cast<float>(buttons.left),
                          static_cast<float>(buttons.down) - static_cast<float>(buttons.up)};
        switch (m_actor.behaviour.kind) {
        case BehaviourKind::Patrol: return head(m_actor.behaviour.via.empty() ? patrol() : patrolByPoints());
        case BehaviourKind::Wander: return head(wander());
        case BehaviourKind::Chase: return head(chase());
        case BehaviourKind::Orbit: return face(orbit());
        case BehaviourKind::PlatformPlayer: face({pushed.x * m_speed, 0}); return runAndJump(m_sim, m_actor, buttons);
        case BehaviourKind::TopDownPlayer: return walk(pushed);
        case BehaviourKind::Drift:
        case BehaviourKind::Still: break;
        }
        return m_object.velocity;
    }

    /// Returns true for a dynamic body under gravity. It steers only sideways, and leaves up and down to Box2D.
    [[nodiscard]] bool walks() const { return m_actor.body == BodyKind::Dynamic && m_sim.setup().gravity.y != 0; }

    [[nodiscard]] Vec2 origin() const { return m_sim.actors.originOf(m_actor); }
    [[nodiscard]] Vec2 flattened(Vec2 way) const { return walks() ? Vec2{way.x, 0} : way; }

    [[nodiscard]] Vec2 wayTo(Vec2 point) const { return flattened(m_sim.setup().space.shortestWay(origin(), point)); }

    /// Returns the velocity along `way` at full speed, or slower if that would overshoot.
    [[nodiscard]] Vec2 along(Vec2 way) const
    {
        return withLength(way, std::min(m_speed, length(way) * stepsPerSecond));
    }

    /// Returns true if something kept the actor from going the way it faces on the last step.
    [[nodiscard]] bool obstructed() const
    {
        if (!m_state.cameFrom) return false;
        const Vec2 made = m_sim.setup().space.shortestWay(*m_state.cameFrom, origin());
        return dot(made, m_state.facing) < m_speed / stepsPerSecond / 10;
    }

    Vec2 face(Vec2 velocity)
    {
        if (velocity != Vec2{}) m_state.facing = withLength(velocity, 1);
        return velocity;
    }

    Vec2 head(Vec2 velocity)
    {
        face(velocity);
        return walks() ? Vec2{velocity.x, m_object.velocity.y} : velocity;
    }

    Vec2 patrol()
    {
        // Measured from the middle of the beat, so that one longer than half a wrapping world is not cut short.
        const Vec2 half = m_actor.behaviour.to / 2;
        const auto wayToEnd = [&] {
            return wayTo(m_actor.start.at + half) + flattened(m_state.outbound ? half : -half);
        };
        if (length(wayToEnd()) < arrived || obstructed()) m_state.outbound = !m_state.outbound;
        return along(wayToEnd());
    }

    /// Goes through the points in order, and then back through them.
    Vec2 patrolByPoints()
    {
        const Behaviour& behaviour = m_actor.behaviour;
        const auto last = static_cast<std::uint32_t>(behaviour.via.size() + 1);
        m_state.stop = std::min(m_state.stop, last);
        const auto next = [&] {
            if (m_state.stop == 0 || m_state.stop == last) m_state.outbound = m_state.stop == 0;
            return m_state.outbound ? m_state.stop + 1 : m_state.stop - 1;
        };
        const auto wayToNext = [&] {
            const std::uint32_t stop = next();
            if (stop == 0) return wayTo(m_actor.start.at);
            return wayTo(m_actor.start.at + (stop == last ? behaviour.to : behaviour.via[stop - 1]));
        };
        if (length(wayToNext()) < arrived) {
            m_state.stop = next();
        } else if (obstructed()) {
            m_state.stop = next();
            m_state.outbound = !m_state.outbound;
        }
        return along(wayToNext());
    }

    Vec2 wander()
    {
        const Vec2 home = wayTo(m_actor.start.at);
        const bool straying = length(home) > m_actor.behaviour.range && dot(home, m_state.facing) <= 0;
        if (m_state.countdown > 0 && !straying && !obstructed()) {
            --m_state.countdown;
            return m_state.facing * m_speed;
        }
        m_state.countdown = 30 + m_state.random.below(60);
        const Vec2 heading =
            straying ? turned(home, m_state.random.between(-45, 45)) : turned({1, 0}, m_state.random.between(0, 360));
        return withLength(flattened(heading), m_speed);
    }

    Vec2 chase()
    {
        const std::optional<Box> prey = findPrey();
        if (!prey) return {};
        const Vec2 way = m_sim.setup().space.shortestWay(m_object.box.centre(), prey->centre());
        return length(way) <= m_actor.behaviour.range ? along(flattened(way)) : Vec2{};
    }

    std::optional<Box> findPrey()
    {
        const std::optional<Key> target = m_actor.behaviour.target;
        if (!target) return m_sim.actors.nearestPlayer(m_object.box.centre(), m_sim.setup().space);
        const Actor* prey = m_sim.actors.find(*target);
        if (prey == nullptr || !m_sim.objects()[prey->id].active) return std::nullopt;
        return m_sim.objects()[prey->id].box;
    }

    /// Returns the velocity that goes clockwise round the circle. The actor starts at its right-hand side.
    Vec2 orbit()
    {
        const float radius = m_actor.behaviour.range;
        if (radius < 1) return {};
        const float degrees = m_speed / stepsPerSecond / radius * (180 / std::numbers::pi_v<float>);
        m_state.angle = std::fmod(m_state.angle + degrees, 360.0F);
        const Vec2 next = m_actor.start.at - Vec2{radius, 0} + turned({radius, 0}, m_state.angle);
        return m_sim.setup().space.shortestWay(origin(), next) * stepsPerSecond;
    }

    /// Returns a top-down player's velocity, which comes nearer to what the keys ask for on each step.
    Vec2 walk(Vec2 pushed)
    {
        const Vec2 wanted = face(withLength(pushed, m_speed));
        const float most = m_actor.behaviour.tuning.acceleration / stepsPerSecond;
        const Vec2 change = wanted - m_object.velocity;
        return most > 0 && length(change) > most ? m_object.velocity + withLength(change, most) : wanted;
    }

    SimulationState& m_sim;
    Actor& m_actor;
    const Object& m_object;
    PlayState& m_state;
    float m_speed;
};

}  // namespace

void steerActors(SimulationState& sim, Buttons buttons)
{
    for (const Key key : sim.actors.steered()) {
        Actor& actor = *sim.actors.find(key);
        if (sim.objects()[actor.id].active) Steering(sim, actor).steer(buttons);
    }
}

}  // namespace broadscope
