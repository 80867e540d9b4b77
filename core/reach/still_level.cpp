#include "core/reach/still_level.h"

#include "core/level/roles.h"
#include "core/sim/simulation.h"

#include <set>

namespace broadscope {
namespace {

/// What one object does to the player.
struct Effect {
    bool blocks = false;
    bool kills = false;
    bool isClimbed = false;

    Effect(const Setup& rules, const LevelObject& player, const LevelObject& object)
    {
        const TypePair cell{player.type, object.type};
        if (!rules.matrix.interacts(cell)) return;
        const std::optional<TypeRole> role = rules[object.type].role;
        const Reaction* reaction = rules.reactionOf(cell);
        const ReactionKind kind = reaction != nullptr ? reaction->kind : ReactionKind::Report;
        const ReactionKind ofPlayer =
            cell.first() == player.type ? ReactionKind::DeactivateFirst : ReactionKind::DeactivateSecond;
        const bool areBodies = player.body != BodyKind::None && object.body != BodyKind::None;
        blocks = kind == ReactionKind::Block || kind == ReactionKind::Bounce || (areBodies && reaction == nullptr);
        kills = role == TypeRole::Hazard || kind == ofPlayer || kind == ReactionKind::DeactivateBoth;
        isClimbed = role == TypeRole::Ladder;
    }

    [[nodiscard]] bool matters() const { return blocks || kills || isClimbed; }
};

bool isLooseBody(const LevelObject& object)
{
    return object.body == BodyKind::Dynamic && !object.behaviour.steers();
}

/// Returns the loose bodies where they lie once they have had time to fall.
std::map<Key, LevelObject> settledBodies(const Level& level)
{
    std::map<Key, LevelObject> settled;
    if (level.setup.gravity == Vec2{} || std::ranges::none_of(level.objects, isLooseBody)) return settled;
    Level bodies{.setup = level.setup, .keysUsed = level.keysUsed};
    bodies.setup.weapons.clear();
    bodies.setup.script.clear();
    std::ranges::copy_if(level.objects, std::back_inserter(bodies.objects), [](const LevelObject& object) {
        return object.body == BodyKind::Static || isLooseBody(object);
    });
    const std::size_t frames = std::min<std::size_t>(120, 1'000'000 / bodies.objects.size());
    Simulation simulation(std::move(bodies));
    for (std::size_t frame = 0; frame < frames; ++frame) simulation.step();
    const SimulationState& sim = simulation.state();
    for (LevelObject object : sim.level.objects) {
        if (!isLooseBody(object)) continue;
        const ObjectId id = sim.actors.find(object.key)->id;
        object.box = sim.objects()[id].box;
        if (object.trueShape) object.setShape(object.trueShape, sim.objects().poseOf(id));
        settled[object.key] = object;
    }
    return settled;
}

LevelObject stilled(LevelObject object)
{
    object.body = object.body == BodyKind::None ? BodyKind::None : BodyKind::Static;
    object.behaviour = {};
    object.velocity = {};
    object.spin = 0;
    return object;
}

/// Returns the corners of the way that an object goes, relative to its start.
std::vector<Vec2> wayOf(const LevelObject& object, const Setup& setup)
{
    const Behaviour& behaviour = object.behaviour;
    std::vector<Vec2> way{{}};
    if (behaviour.kind == BehaviourKind::Patrol) {
        way.insert(way.end(), behaviour.via.begin(), behaviour.via.end());
        way.push_back(behaviour.to);
    } else if (behaviour.hasRange()) {
        const Vec2 middle = behaviour.kind == BehaviourKind::Orbit ? Vec2{-behaviour.range, 0} : Vec2{};
        for (int degrees = 0; degrees <= 360; degrees += 30)
            way.push_back(middle + turned({behaviour.range, 0}, static_cast<float>(degrees)));
    } else if (object.startVelocity() != Vec2{}) {
        const Vec2 across = withLength(object.velocity, length(setup.space.bounds.size()));
        way = {-across, across};
    }
    for (const ScriptStep& step : setup.script) {
        const auto* move = std::get_if<ScriptStep::Move>(&step.action);
        if (move != nullptr && move->object == object.key) way.push_back(move->to - object.origin());
    }
    return way;
}

class StillLevelMaker {
public:
    StillLevelMaker(const Level& level, StillLevel::Movers movers, StillLevel& still)
        : m_level(level), m_helps(movers == StillLevel::Movers::Help), m_still(still), m_rules(still.setup),
          m_settled(settledBodies(level))
    {
        for (const ScriptStep& step : m_rules.script) {
            if (const std::optional<Key> key = step.object()) m_scripted.insert(*key);
            const auto* change = std::get_if<ScriptStep::Interact>(&step.action);
            if (change == nullptr || !change->cell.includes(still.player.type)) continue;
            m_switched.set(change->cell.first() == still.player.type ? change->cell.second() : change->cell.first());
        }
    }

    void make(std::optional<Key> alsoSought)
    {
        for (const LevelObject& object : m_level.objects) {
            const auto settled = m_settled.find(object.key);
            if (object.key != m_still.player.key)
                take(settled != m_settled.end() ? settled->second : object, object.key == alsoSought);
        }
        if (m_helps) m_still.player.behaviour.jump += m_tallestCrate;
        m_still.stilling.setup = m_level.setup;
        for (Setup* setup : {&*m_still.stilling.setup, &m_still.setup}) {
            setup->weapons.clear();
            setup->script.clear();
        }
        // The search needs only the physics, and few objects are near the player at a time.
        Setup& setup = m_still.setup;
        std::erase_if(setup.faults, [](FaultKind fault) { return fault != FaultKind::SeamSnag; });
        setup.broadPhase = {.strategy = Strategy::Brute};
        setup.viewFollows.reset();
        setup[m_still.player.type].role = TypeRole::Player;
    }

private:
    void take(const LevelObject& object, bool isAskedFor)
    {
        const Effect effect(m_rules, m_still.player, object);
        const std::optional<TypeRole> role = m_rules[object.type].role;
        const bool isScripted = m_scripted.contains(object.key) || m_switched.contains(object.type);
        if (!object.active && !isScripted) return;
        LevelObject fixed = stilled(object);
        const bool isSought = isAskedFor || (role && isTarget(*role));
        if (isSought) {
            fixed.active = true;
            m_still.targets.push_back({fixed, role == TypeRole::Door || role == TypeRole::Goal, effect.blocks});
            m_still.targetIndex.add(object.box);
        }
        const bool isCharacter = role == TypeRole::Enemy || object.behaviour.isPlayer() ||
                                 (object.body == BodyKind::Dynamic && object.behaviour.steers());
        const bool travels = object.isMobile() && !isLooseBody(object);
        if (!isSought && effect.matters() && (isCharacter || travels)) fixed.active = false;
        if (fixed != object || m_settled.contains(object.key)) m_still.stilling.put(fixed);
        if (!effect.matters() || isCharacter) return;

        const bool mayHelp = (effect.blocks || effect.isClimbed) && (object.isMobile() || isScripted);
        m_still.hasHelpers = m_still.hasHelpers || mayHelp || isScripted;
        if (m_helps && (mayHelp || isScripted)) {
            if (mayHelp && !effect.kills) addHelper(object, effect);
        } else if (fixed.active) {
            add(std::move(fixed), effect);
        }
    }

    void add(LevelObject object, const Effect& effect)
    {
        // Whatever would deactivate the player acts as a hazard here, and so changes nothing for the next move.
        if (effect.kills) {
            m_still.setup[object.type].role = TypeRole::Hazard;
            if (!effect.blocks) m_still.setup.reactions[{m_still.player.type, object.type}] = {ReactionKind::Report};
        }
        object.source.reset();
        m_still.obstacleIndex.add(object.box);
        m_still.obstacles.push_back({std::move(object), effect.blocks});
    }

    /// Adds one-way copies of an object all along its way.
    void addHelper(const LevelObject& object, const Effect& effect)
    {
        if (isLooseBody(object)) m_tallestCrate = std::max(m_tallestCrate, object.box.height);
        if (!m_still.isPlatformer()) return;
        LevelObject copy = stilled(object);
        if (object.startSpin() != 0) {
            const auto reach = static_cast<float>(object.trueShape.collider().reach());
            copy.setShape({}, {});
            copy.box = Box::at(object.origin(), {}).grownBy(reach);
        }
        copy.active = copy.oneWay = true;
        const std::vector<Vec2> way = wayOf(object, m_rules);
        const float spacing = std::max(4.0F, std::min(object.box.width, m_still.player.behaviour.jump / 2));
        for (std::size_t leg = 0; leg < way.size(); ++leg) {
            const Vec2 along = way[std::min(leg + 1, way.size() - 1)] - way[leg];
            const int steps = static_cast<int>(std::clamp(std::ceil(length(along) / spacing), 1.0F, 200.0F));
            for (int step = 0; step < steps; ++step) {
                LevelObject placed = copy;
                placed.moveBy(way[leg] + along * (static_cast<float>(step) / static_cast<float>(steps)));
                add(std::move(placed), effect);
            }
        }
    }

    const Level& m_level;
    bool m_helps;
    StillLevel& m_still;
    Setup m_rules;
    std::map<Key, LevelObject> m_settled;
    std::set<Key> m_scripted;
    TypeSet m_switched;  ///< The types whose interaction with the player a script switches.
    float m_tallestCrate = 0;
};

}  // namespace

StillLevel::StillLevel(const Level& level, Movers movers, std::optional<Key> alsoSought)
    : setup(withRoleReactions(level)), player(*level.firstPlayer()),
      squareSide(std::max({8 * player.box.width, 8 * player.box.height, player.behaviour.speed / 2, 32.0F}))
{
    player.active = true;
    StillLevelMaker(level, movers, *this).make(alsoSought);
}

}  // namespace broadscope
