#include "core/sim/platform_player.h"

#include "core/sim/ladders.h"
#include "core/sim/slopes.h"

#include <utility>

namespace broadscope {
namespace {

/// One step of a platform player. Until the end, a velocity is without the gravity that the step adds.
class PlayerStep {
public:
    PlayerStep(SimulationState& sim, Actor& player, Buttons buttons)
        : m_sim(sim), m_player(player), m_state(player.state), m_tuning(player.behaviour.tuning), m_buttons(buttons),
          m_before(sim.objects()[player.id].velocity), m_gravity(player.behaviour.gravityIn(sim.setup().gravity.y)),
          m_jumpPressed(buttons.up && !m_state.jumpHeld)
    {
        m_state.jumpHeld = buttons.up;
    }

    Vec2 velocity()
    {
        const std::optional<Vec2> touched = groundUnder(m_sim, m_player);
        const float run = runSpeed(touched);
        const std::optional<LadderStep> ladder = useLadders(m_sim, m_player, m_buttons, touched.has_value());
        Vec2 velocity = ladder ? onLadder(run, *ladder) : onGroundOrInAir(run, touched);
        if (!ladder || (ladder->atTop && m_jumpPressed)) jump(velocity);

        // Box2D adds the world's gravity to a dynamic body.
        const float addedLater = m_player.body == BodyKind::Dynamic ? m_sim.setup().gravity.y : 0;
        velocity.y += (m_gravity - addedLater) / stepsPerSecond;
        if (m_tuning.fallSpeed > 0 && !m_state.supported)
            velocity.y = std::min(velocity.y, m_tuning.fallSpeed - addedLater / stepsPerSecond);
        return velocity;
    }

private:
    /// Returns how fast the player runs in this step, which comes nearer to what the keys ask for.
    float runSpeed(const std::optional<Vec2>& ground)
    {
        const float speed = m_player.behaviour.speed;
        const float wanted = (static_cast<float>(m_buttons.right) - static_cast<float>(m_buttons.left)) * speed;
        const float control = ground || m_state.supported ? 1 : m_tuning.airControl;
        float& run = m_state.run.x;
        if (m_tuning.acceleration == 0 && control == 1) return run = wanted;

        // A wall takes the speed that the player had built up.
        if (ground.value_or(Vec2{}).x == 0 && std::abs(m_before.x) < std::abs(run) / 2) run = m_before.x;
        constexpr float stepsToFullSpeed = 4;
        const float most =
            control * (m_tuning.acceleration > 0 ? m_tuning.acceleration / stepsPerSecond : speed / stepsToFullSpeed);
        return run += std::clamp(wanted - run, -most, most);
    }

    Vec2 onGroundOrInAir(float run, const std::optional<Vec2>& touched)
    {
        const SlopeStep slope = followSlopes(m_sim, m_player, run, touched && touched->y != 0);
        const std::optional<Vec2> ground = slope.ground ? slope.ground : touched;
        const Vec2 carried = ground.value_or(Vec2{});
        // Climbing a slope is not jumping, so the player does not fly off its top.
        const bool wasOnSlope = std::exchange(m_state.onSlope, slope.ground.has_value());
        Vec2 velocity{slope.run + carried.x, wasOnSlope || m_state.onSlope ? carried.y : m_before.y};
        const bool rising = velocity.y < carried.y - m_gravity / stepsPerSecond;
        noteSupport(ground && !rising);
        if (m_state.onSlope) velocity.y += slope.climb - m_gravity / stepsPerSecond;
        return velocity;
    }

    Vec2 onLadder(float run, const LadderStep& ladder)
    {
        m_state.onSlope = false;
        noteSupport(true);
        return {run, ladder.climb - m_gravity / stepsPerSecond};
    }

    /// A jump is still allowed for a moment after leaving a ledge, as players expect.
    void noteSupport(bool supported)
    {
        m_state.supported = supported;
        m_state.countdown = supported ? m_tuning.coyoteFrames + 1 : m_state.countdown - std::min(m_state.countdown, 1U);
        if (supported) m_state.airJumps = 0;
    }

    void jump(Vec2& velocity)
    {
        const bool fromGround = m_buttons.up && m_state.countdown > 0;
        const bool inAir = !fromGround && m_jumpPressed && m_state.airJumps < m_tuning.extraJumps;
        if ((fromGround || inAir) && m_gravity > 0) {
            // The second term makes up for the half step of gravity that stepping adds to the flight.
            velocity.y = -std::sqrt(2 * m_gravity * m_player.behaviour.jump) - m_gravity / stepsPerSecond / 2;
            m_state.airJumps += inAir ? 1 : 0;
            m_state.countdown = 0;
            m_state.onSlope = m_state.climbing = m_state.supported = false;
            m_state.jumping = true;
        } else if (m_state.jumping && (!m_buttons.up || velocity.y >= 0)) {
            if (velocity.y < 0) velocity.y *= m_tuning.jumpRelease;
            m_state.jumping = false;
        }
    }

    SimulationState& m_sim;
    Actor& m_player;
    PlayState& m_state;
    const PlayerTuning& m_tuning;
    Buttons m_buttons;
    Vec2 m_before;
    float m_gravity;
    bool m_jumpPressed;  ///< The jump key has gone down since the last step.
};

}  // namespace

Vec2 runAndJump(SimulationState& sim, Actor& player, Buttons buttons)
{
    return PlayerStep(sim, player, buttons).velocity();
}

std::optional<Vec2> groundUnder(const SimulationState& sim, const Actor& player)
{
    if (const auto ground = sim.physics.groundUnder(player.id.slot)) return ground;
    const Space& space = sim.setup().space;
    const bool onWorldFloor =
        space.edges == Edges::Bounce && sim.objects()[player.id].box.bottom() >= space.bounds.bottom() - 0.01F;
    return onWorldFloor ? player.state.landedOn.value_or(Vec2{}) : player.state.landedOn;
}

}  // namespace broadscope
