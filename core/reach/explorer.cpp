#include "core/reach/explorer.h"

#include "core/reach/local_world.h"

#include <queue>

#include <unordered_map>

namespace broadscope {
namespace {

using StateId = MoveGraph::StateId;
using MoveState = MoveGraph::State;

/// States with the same key count as one.
struct StateKey {
    Square place;
    std::uint32_t traits = 0;

    friend bool operator==(const StateKey&, const StateKey&) = default;
};

struct StateKeyHash {
    std::size_t operator()(const StateKey& key) const
    {
        const auto place = std::uint64_t{static_cast<std::uint32_t>(key.place.column)} << 32U |
                           static_cast<std::uint32_t>(key.place.row);
        return Random(place + key.traits * 0x2545f4914f6cdd1dU).next();
    }
};

/// How finely the search tells states apart. It follows from the player's size and speed.
struct Grain {
    float stride;          ///< The pixels that the player runs in a frame.
    std::uint16_t frames;  ///< How long a move lasts.
    Vec2 cell;
    float jumpSpeed;
    bool hasInertia;

    explicit Grain(const StillLevel& level)
    {
        const Behaviour& behaviour = level.player.behaviour;
        const Vec2 size{std::max(level.player.box.width, 4.0F), std::max(level.player.box.height, 4.0F)};
        stride = std::max(behaviour.speed / stepsPerSecond, 0.25F);
        const float wanted = level.isPlatformer() ? 0.75F * size.x : 0.6F * std::min(size.x, size.y);
        frames = static_cast<std::uint16_t>(
            std::clamp(std::round(wanted / stride), level.isPlatformer() ? 3.0F : 1.0F, 8.0F));
        const float across = stride * frames;
        cell = {across, level.isPlatformer() ? std::max(0.75F * size.y, behaviour.jump / 8) : across};
        jumpSpeed = std::max(std::sqrt(2 * std::max(level.gravity(), 0.0F) * behaviour.jump), 60.0F);
        hasInertia = behaviour.tuning.acceleration > 0 || behaviour.tuning.airControl < 1;
    }
};

/// The states that wait to be tried. It stays in one square of the level for a while, so that few obstacles must be
/// loaded, but never gets far ahead of the quickest way, so that routes are short.
class Frontier {
public:
    void add(Square square, std::uint32_t cost, StateId state)
    {
        m_waiting[square].emplace(cost, state);
        m_squares.emplace(cost, square);
    }

    std::optional<StateId> take()
    {
        constexpr std::uint32_t mostAhead = 45;
        while (m_current == nullptr || m_current->empty() || m_current->top().first > m_limit) {
            if (m_squares.empty()) return std::nullopt;
            m_limit = m_squares.top().first + mostAhead;
            m_current = &m_waiting[m_squares.top().second];
            m_squares.pop();
        }
        const StateId state = m_current->top().second;
        m_current->pop();
        return state;
    }

    [[nodiscard]] std::size_t squaresSeen() const { return m_waiting.size(); }

private:
    template <typename Item>
    using Cheapest = std::priority_queue<std::pair<std::uint32_t, Item>, std::vector<std::pair<std::uint32_t, Item>>,
                                         std::greater<>>;

    std::map<Square, Cheapest<StateId>> m_waiting;
    Cheapest<Square> m_squares;
    Cheapest<StateId>* m_current = nullptr;
    std::uint32_t m_limit = 0;
};

class Explorer {
public:
    explicit Explorer(const StillLevel& level)
        : m_level(level), m_tuning(level.player.behaviour.tuning), m_grain(level), m_world(level)
    {
        m_graph.touches.resize(level.targets.size());
    }

    std::optional<MoveGraph> run(const Progress& progress, std::size_t mostFrames)
    {
        m_graph.states.push_back({m_world.snapshot(), m_world.player().box});
        noteTouches({});
        m_frontier.add(Square::at(m_world.player().box.centre(), m_level.squareSide), 0, StateId::Start);
        const Vec2 size = m_level.setup.space.bounds.size() / m_level.squareSide;
        const double squares = (size.x + 1) * (size.y + 1);
        for (std::size_t tried = 0; const std::optional<StateId> state = m_frontier.take(); ++tried) {
            const double share = std::max(static_cast<double>(m_frontier.squaresSeen()) / squares,
                                          static_cast<double>(m_frames) / static_cast<double>(mostFrames));
            if (tried % 512 == 0 && progress && !progress(std::min(share, 1.0))) return std::nullopt;
            m_graph.isComplete = m_frames < mostFrames;
            if (!m_graph.isComplete) break;
            m_world.restore(m_graph[*state].snapshot);
            m_level.isPlatformer() ? tryRunsAndJumps(*state) : tryDirections(*state);
        }
        return std::move(m_graph);
    }

private:
    static bool isAnything(const StillLevel::Obstacle& /*obstacle*/) { return true; }

    void tryDirections(StateId from)
    {
        const Box box = m_graph[from].box;
        const Box around = box.grownBy(2 * m_grain.cell.x);
        const Box& bounds = m_level.setup.space.bounds;
        const bool isInTheOpen =
            !m_world.hasObstacleIn(around, isAnything) && bounds.contains(around.position()) &&
            bounds.contains(around.position() + around.size()) &&
            std::ranges::none_of(m_world.nearTargets(), [&](std::size_t target) { return isSoughtIn(target, around); });
        for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            // In the open, a step to where the player has already been can find nothing new.
            const auto known = m_known.find({placeOf(box.position() + way * m_grain.cell.x, m_grain.cell)});
            if (isInTheOpen && known != m_known.end()) {
                m_graph.edges.emplace_back(from, known->second);
                continue;
            }
            tryMove(from, {.left = way.x<0, .right = way.x> 0, .up = way.y<0, .down = way.y> 0}, m_grain.frames);
        }
    }

    [[nodiscard]] bool isSoughtIn(std::size_t target, const Box& area) const
    {
        return m_graph.touches[target].empty() && overlaps(m_level.targets[target].object.box, area);
    }

    void tryRunsAndJumps(StateId from)
    {
        const MoveState state = m_graph[from];
        const PlayState& play = state.snapshot.state;
        const bool nearLadder =
            m_world.hasObstacleIn(state.box.grownBy(2), [this](const StillLevel::Obstacle& obstacle) {
                return m_level.setup[obstacle.object.type].role == TypeRole::Ladder;
            });
        const bool canJump =
            state.stands || play.countdown > 1 || (play.airJumps < m_tuning.extraJumps && !play.jumpHeld);
        const bool upMatters = canJump || nearLadder || (play.jumping && m_tuning.jumpRelease < 1);
        // At a ledge every frame counts, for the longest jump and for dropping into a narrow hole.
        const std::uint16_t frames = isAtLedge(state) ? 1 : m_grain.frames;
        for (const int way : {1, -1, 0}) {
            const Buttons run{.left = way<0, .right = way> 0};
            tryMove(from, run, frames);
            if (upMatters) tryMove(from, run | Buttons{.up = true}, m_grain.frames);
        }
        if (nearLadder) tryMove(from, {.down = true}, m_grain.frames);
    }

    [[nodiscard]] bool isAtLedge(const MoveState& state) const
    {
        const PlayState& play = state.snapshot.state;
        if (!state.stands) return play.countdown > 1;
        if (play.climbing || play.onSlope || state.box.bottom() >= m_level.setup.space.bounds.bottom() - 1)
            return false;
        const auto hasFloorAt = [&](float x) {
            return m_world.hasObstacleIn({x - 0.5F, state.box.bottom(), 1, 2}, isAnything);
        };
        return !hasFloorAt(state.box.centre().x + (state.snapshot.velocity.x > 0 ? 1.0F : -1.0F) *
                                                      std::max(0.0F, m_grain.cell.x - state.box.width / 2));
    }

    /// Holds some keys from a state, until the time is up or the player lands, leaves the ground or starts to fall.
    void tryMove(StateId from, Buttons buttons, std::uint16_t frames)
    {
        const MoveState before = m_graph[from];
        m_world.restore(before.snapshot);
        const StateKey home = keyOf(before);
        MoveGraph::Move move{from, {buttons}};
        // A move that has not yet got anywhere new goes on, as one must to build up speed.
        for (const int most = 6 * m_grain.frames; move.press.frames < most;) {
            const Box was = m_world.player().box;
            const bool wasRising = m_world.player().velocity.y < 0;
            ++move.press.frames;
            ++m_frames;
            if (const std::optional<Setback> setback = m_world.step(buttons)) {
                m_graph[from].escapes = true;
                if (setback->cause == Setback::Cause::Fall) m_graph.falls.push_back({move, setback->at});
                return;
            }
            noteTouches(move);
            const bool stands = !m_level.isPlatformer() || m_world.isStanding();
            const bool hasJumped = buttons.up && !stands;
            const bool isTurningPoint =
                m_level.isPlatformer() &&
                ((stands != before.stands && !hasJumped) || (!stands && wasRising && m_world.player().velocity.y >= 0));
            const bool isStuck = m_world.player().box == was && move.press.frames > 1;
            if (move.press.frames < frames && !isTurningPoint && !isStuck) continue;
            const MoveState after = stateAfter(before, move, stands);
            const StateKey key = keyOf(after);
            if (key != home) return arrive(key, after);
            if (isStuck) return;
        }
    }

    [[nodiscard]] MoveState stateAfter(const MoveState& before, const MoveGraph::Move& move, bool stands) const
    {
        const Buttons keys = move.press.buttons;
        const Buttons earlier = before.arrival.press.buttons;
        const bool keepsItsWay = keys.left == earlier.left && keys.right == earlier.right;
        const std::uint32_t fuss = (keepsItsWay ? 0U : 2U) + (keys.up && !earlier.up ? 8U : 0U);
        MoveState after{m_world.snapshot(), m_world.player().box, move, before.cost + move.press.frames + fuss, stands};
        const PlayState& play = before.snapshot.state;
        const bool isLastChance = before.stands ? m_tuning.coyoteFrames == 0 && isAtLedge(before) : play.countdown == 2;
        const bool cutsItShort = play.jumping && !keys.up && m_tuning.jumpRelease < 1;
        after.leaps = !stands && keepsItsWay && after.snapshot.velocity.x != 0 && !cutsItShort &&
                      (before.leaps || (isLastChance && keys.up));
        return after;
    }

    static Square placeOf(Vec2 corner, Vec2 cell)
    {
        return Square::at({corner.x / cell.x + 0.37F, corner.y / cell.y + 0.37F}, 1);
    }

    [[nodiscard]] StateKey keyOf(const MoveState& state) const
    {
        const PlayState& play = state.snapshot.state;
        const Vec2 velocity = state.snapshot.velocity;
        const Buttons keys = state.arrival.press.buttons;
        std::uint32_t traits = 0;
        const auto add = [&traits](auto value, std::uint32_t choices) {
            traits = traits * choices + static_cast<std::uint32_t>(value);
        };
        // A player that slides along a wall can slip into a gap that one beside the wall would miss.
        add((keys.left || keys.right) && std::abs(velocity.x) < 1 && (!state.stands || !m_level.isPlatformer()), 2);
        if (!m_level.isPlatformer()) {
            add((keys.up || keys.down) && std::abs(velocity.y) < 1, 2);
            return {placeOf(state.box.position(), m_grain.cell), traits};
        }
        const bool isFine = state.leaps || isAtLedge(state);
        add(state.stands, 2);
        add(state.leaps, 2);
        add(isFine, 2);
        add(play.climbing, 2);
        add(play.airJumps, PlayerTuning::mostExtraJumps + 1);
        add(play.jumpHeld && (play.airJumps < m_tuning.extraJumps || (state.stands && !play.climbing)), 2);
        add(play.jumping && m_tuning.jumpRelease < 1, 2);
        add(state.stands ? 0 : play.countdown, PlayerTuning::mostCoyoteFrames + 2);
        add(state.stands ? 0 : std::clamp(std::floor(3 * velocity.y / m_grain.jumpSpeed), -3.0F, 2.0F) + 3, 6);
        const float ofFullSpeed = std::clamp(play.run.x / (m_grain.stride * stepsPerSecond), -1.0F, 1.0F);
        if (m_grain.hasInertia || isFine) add(std::trunc(ofFullSpeed * 2.05F) + 2, 5);
        const float down = state.stands ? std::min(m_grain.cell.y, 4.0F) : m_grain.cell.y;
        return {placeOf(state.box.position(), {isFine ? m_grain.stride : m_grain.cell.x, down}), traits};
    }

    /// Returns the y to which a state would rise if nothing were in its way.
    [[nodiscard]] float peakOf(const MoveState& state) const
    {
        const float rise = state.stands ? 0 : std::min(0.0F, state.snapshot.velocity.y);
        return state.box.y - (m_level.gravity() > 0 ? rise * rise / (2 * m_level.gravity()) : 0);
    }

    void arrive(const StateKey& key, const MoveState& state)
    {
        const auto fresh = static_cast<StateId>(m_graph.states.size());
        const auto [known, isNew] = m_known.try_emplace(key, fresh);
        // Of two rising states that count as one, the one that will get higher is tried too.
        constexpr float clearlyHigher = 2;
        const bool rises = !state.stands && state.snapshot.velocity.y < 0;
        if (isNew || (rises && peakOf(state) < peakOf(m_graph[known->second]) - clearlyHigher)) {
            known->second = fresh;
            m_graph.states.push_back(state);
            m_frontier.add(Square::at(state.box.centre(), m_level.squareSide), state.cost, fresh);
        }
        m_graph.edges.emplace_back(state.arrival.from, known->second);
    }

    void noteTouches(const MoveGraph::Move& move)
    {
        constexpr std::size_t mostKept = 6;
        for (const std::size_t index : m_world.nearTargets()) {
            const StillLevel::Target& target = m_level.targets[index];
            std::vector<MoveGraph::Move>& touches = m_graph.touches[index];
            const bool isWanted = touches.size() < mostKept && (touches.empty() || touches.back().from != move.from);
            if ((!isWanted && (!target.isWayOut || m_graph[move.from].escapes)) || !m_world.touches(target)) continue;
            if (isWanted) touches.push_back(move);
            m_graph[move.from].escapes |= target.isWayOut;
        }
        for (const EdgeExit& exit : m_level.setup.exits)
            m_graph[move.from].escapes |= overlaps(exit.area, m_world.player().box);
    }

    const StillLevel& m_level;
    const PlayerTuning& m_tuning;
    Grain m_grain;
    LocalWorld m_world;
    MoveGraph m_graph;
    Frontier m_frontier;
    std::unordered_map<StateKey, StateId, StateKeyHash> m_known;
    std::size_t m_frames = 0;
};

}  // namespace

std::optional<MoveGraph> explore(const StillLevel& level, const Progress& progress, std::size_t mostFrames)
{
    return Explorer(level).run(progress, mostFrames);
}

}  // namespace broadscope
