#include "core/sim/behaviours.h"

#include "core/sim/slopes.h"

#include <utility>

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
    Vec2 choose(Buttons buttons)
    {
        const Vec2 pushed{static_cast<float>(buttons.right) - static_cast<float>(buttons.left),
                          static_cast<float>(buttons.down) - static_cast<float>(buttons.up)};
        switch (m_actor.behaviour.kind) {
        case BehaviourKind::Patrol: return head(patrol());
        case BehaviourKind::Wander: return head(wander());
        case BehaviourKind::Chase: return head(chase());
        case BehaviourKind::Orbit: return face(orbit());
        case BehaviourKind::PlatformPlayer: return runAndJump(pushed.x, buttons.up);
        case BehaviourKind::TopDownPlayer: return face(withLength(pushed, m_speed));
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
        constexpr float arrived = 0.05F;
        if (length(wayToEnd()) < arrived || obstructed()) m_state.outbound = !m_state.outbound;
        return along(wayToEnd());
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

    Vec2 runAndJump(float run, bool jump)
    {
        const float gravity = m_sim.setup().gravity.y;
        const std::optional<Vec2> touched = groundVelocity();
        const SlopeStep slope = followSlopes(m_sim, m_actor, face({run * m_speed, 0}).x, touched && touched->y != 0);
        const std::optional<Vec2> ground = slope.ground ? slope.ground : touched;
        const Vec2 carried = ground.value_or(Vec2{});
        // Climbing a slope is not jumping, so the player does not fly off its top.
        const bool wasOnSlope = std::exchange(m_state.onSlope, slope.ground.has_value());
        Vec2 velocity{slope.run + carried.x, wasOnSlope || m_state.onSlope ? carried.y : m_object.velocity.y};

        // A jump is still allowed for a moment after leaving a ledge, as players expect.
        constexpr Frames grace = 5;
        const bool rising = velocity.y < carried.y - gravity / stepsPerSecond;
        m_state.countdown = ground && !rising ? grace : m_state.countdown - std::min(m_state.countdown, 1U);

        // On a slope, the gravity that this step adds is taken off beforehand.
        if (m_state.onSlope) velocity.y += slope.climb - gravity / stepsPerSecond;
        if (jump && m_state.countdown > 0 && gravity > 0) {
            // The second term makes up for the half step of gravity that stepping adds to the flight.
            velocity.y = -std::sqrt(2 * gravity * m_actor.behaviour.jump) - gravity / stepsPerSecond / 2;
            m_state.countdown = 0;
            m_state.onSlope = false;
        }
        if (m_actor.body != BodyKind::Dynamic) velocity.y += gravity / stepsPerSecond;
        return velocity;
    }

    [[nodiscard]] std::optional<Vec2> groundVelocity() const
    {
        if (const auto ground = m_sim.physics.groundUnder(m_actor.id.slot)) return ground;
        const Space& space = m_sim.setup().space;
        const bool onWorldFloor =
            space.edges == Edges::Bounce && m_object.box.bottom() >= space.bounds.bottom() - 0.01F;
        return onWorldFloor ? m_state.landedOn.value_or(Vec2{}) : m_state.landedOn;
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
