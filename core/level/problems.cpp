#include "core/level/problems.h"

#include "core/base/text.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/level/edits/arrange.h"
#include "core/level/edits/remove.h"
#include "core/level/piles.h"

namespace broadscope {
namespace {

/// A moving object this many nodes long dirties a row of nodes whenever it crosses a border.
constexpr float oversizedAtNodes = 3;
/// Every mover in or beside a node tests all that are in it.
constexpr std::size_t crowdedAbove = 24;

template <typename Change>
std::function<Edit(const Level&)> setupFix(Change change)
{
    return [change](const Level& level) {
        Edit edit{.setup = level.setup};
        change(*edit.setup);
        return edit;
    };
}

float bodySpeedOf(const LevelObject& object)
{
    if (object.body == BodyKind::None || object.body == BodyKind::Static) return 0;
    return object.behaviour.steers() ? object.behaviour.speed : length(object.startVelocity());
}

class ProblemFinder {
public:
    explicit ProblemFinder(const Level& level) : m_level(level), m_setup(level.setup), m_everOn(level.setup.matrix)
    {
        for (const ScriptStep& step : m_setup.script) {
            const auto* change = std::get_if<ScriptStep::Interact>(&step.action);
            if (change != nullptr && change->on) m_everOn.set(change->cell, true);
        }
    }

    std::vector<Problem> run()
    {
        for (const Weapon& weapon : m_setup.weapons) findThinWalls(weapon);
        findTooFast();
        findOutOfBounds();
        findPiledObjects();
        if (strategyInfo(m_setup.broadPhase.strategy).usesNodes) {
            findOversized();
            findCrowdedNodes();
        }
        findUnusedTypes();
        return std::move(m_problems);
    }

private:
    template <typename Wanted>
    [[nodiscard]] std::vector<Key> objectsWhere(Wanted wanted) const
    {
        std::vector<Key> keys;
        for (const LevelObject& object : m_level.objects) {
            if (wanted(object)) keys.push_back(object.key);
        }
        return keys;
    }

    [[nodiscard]] std::string named(const std::vector<Key>& keys) const
    {
        const std::string first = inQuotes(m_level.find(keys.front())->id);
        return keys.size() == 1 ? first : first + " and " + counted(keys.size() - 1, "other");
    }

    void findThinWalls(const Weapon& weapon)
    {
        const TypeId bullet = weapon.pool.type;
        if (m_setup[bullet].swept || weapon.trigger.shots == 0U) return;
        const bool hasBody = weapon.body == BodyKind::Dynamic;
        const float speed = hasBody ? std::min(length(weapon.velocity), fastestBody) : length(weapon.velocity);
        const bool oneWay = weapon.aim == Aim::Fixed && weapon.pattern.kind == PatternKind::Single;
        const Vec2 stride = (oneWay ? withLength(weapon.velocity, speed) : Vec2{speed, speed}) / stepsPerSecond;
        std::vector<Key> walls = objectsWhere([&](const LevelObject& wall) {
            const TypePair cell(bullet, wall.type);
            if (!m_everOn.interacts(cell) || m_setup[wall.type].swept || wall.key == weapon.owner) return false;
            const bool box2dStopsIt = hasBody && wall.body != BodyKind::None &&
                                      weapon.pool.stopsOn.contains(wall.type) && m_setup.blocksBodies(cell);
            const Vec2 span = wall.box.size() + weapon.pool.size;
            return !box2dStopsIt &&
                   ((stride.x != 0 && std::abs(stride.x) >= span.x) || (stride.y != 0 && std::abs(stride.y) >= span.y));
        });
        if (walls.empty()) return;
        const std::string type = inQuotes(m_setup[bullet].name);
        const std::string message = "Bullets of " + inQuotes(weapon.id) + " go " + roughly(speed / stepsPerSecond) +
                                    " px a frame, and can jump over " + named(walls) + ". Make " + type +
                                    " swept, slow the bullets, or thicken what they jump.";
        walls.insert(walls.begin(), weapon.key);
        m_problems.push_back({ProblemKind::ThinWall, message, walls, "Make it swept",
                              setupFix([bullet](Setup& setup) { setup[bullet].swept = true; })});
    }

    void findTooFast()
    {
        const std::string cap =
            "Box2D moves nothing faster than " + toText(fastestBody) + " px a second, so it will slow ";
        for (const Weapon& weapon : m_setup.weapons) {
            if (weapon.body == BodyKind::None || length(weapon.velocity) <= fastestBody) continue;
            const auto dropBody = [key = weapon.key](Setup& setup) {
                setup.findWeapon(key)->body = BodyKind::None;
                setup[setup.findWeapon(key)->pool.type].swept = true;
            };
            m_problems.push_back(
                {ProblemKind::TooFastForBox2d,
                 cap + "the bullets of " + inQuotes(weapon.id) + ". Fire swept bullets with no body, or slow them.",
                 {weapon.key},
                 "Use no body",
                 setupFix(dropBody)});
        }
        const std::vector<Key> keys =
            objectsWhere([](const LevelObject& object) { return bodySpeedOf(object) > fastestBody; });
        if (keys.empty()) return;
        const auto slowDown = [keys](const Level& level) {
            Edit edit;
            for (const Key key : keys) {
                LevelObject object = *level.find(key);
                if (object.behaviour.steers()) object.behaviour.speed = fastestBody;
                if (!object.behaviour.steers()) object.velocity = withLength(object.velocity, fastestBody - 1);
                edit.put(object);
            }
            return edit;
        };
        m_problems.push_back({ProblemKind::TooFastForBox2d, cap + named(keys) + ". Lower the speed, or use no body.",
                              keys, "Lower the speed", slowDown});
    }

    void findOutOfBounds()
    {
        Box wanted = m_setup.space.bounds;
        const std::vector<Key> keys =
            objectsWhere([&](const LevelObject& object) { return whollyOutside(object.box, m_setup.space.bounds); });
        if (keys.empty()) return;
        for (const Key key : keys) wanted = united(wanted, m_level.find(key)->box.grownBy(1));
        m_problems.push_back(
            {ProblemKind::OutOfBounds,
             "Outside the world's bounds: " + named(keys) + ". Move what is outside back in, or enlarge the world.",
             keys});
        if (wanted != withinLimits(wanted)) return;
        m_problems.back().fixName = "Enlarge the world";
        m_problems.back().fix = setupFix([wanted](Setup& setup) { setup.space.bounds = wanted; });
    }

    void findPiledObjects()
    {
        constexpr std::size_t leastInAPile = 200;
        std::vector<const LevelObject*> objects;
        std::vector<Box> boxes;
        for (const LevelObject& object : m_level.objects) {
            if (!object.active || !m_everOn.interactsWithAny(object.type)) continue;
            objects.push_back(&object);
            boxes.push_back(object.box);
        }
        for (const std::vector<std::size_t>& pile : findPilesAmong(boxes, leastInAPile, leastInAPile / 4)) {
            std::array<std::size_t, limits::types> ofType{};
            std::vector<Key> keys;
            for (const std::size_t index : pile) {
                ++ofType.at(indexOf(objects[index]->type));
                keys.push_back(objects[index]->key);
            }
            std::size_t pairs = 0;
            forEachCell(m_setup.types.size(), [&](TypePair cell) {
                const std::size_t first = ofType.at(indexOf(cell.first()));
                const std::size_t second = ofType.at(indexOf(cell.second()));
                if (m_everOn.interacts(cell))
                    pairs += cell.first() == cell.second() ? (first * first - first) / 2 : first * second;
            });
            if (pairs < leastInAPile * leastInAPile / 4) continue;
            const Box& box = boxes[pile.front()];
            m_problems.push_back({ProblemKind::Pile,
                                  named(keys) + " lie in a pile at (" + roughly(box.x) + ", " + roughly(box.y) +
                                      "), which makes up to " + counted(pairs, "pair") +
                                      " on every frame. Spread them out, or make those that are not in use inactive.",
                                  keys});
        }
    }

    void offerNodeSize(float size)
    {
        m_problems.back().fixName = "Use " + toText(size) + " px nodes";
        m_problems.back().fix = setupFix([size](Setup& setup) { setup.broadPhase.cellSize = size; });
    }

    [[nodiscard]] float longestMover() const
    {
        float longest = 0;
        for (const LevelObject& object : m_level.objects) {
            if (object.isMobile()) longest = std::max({longest, object.box.width, object.box.height});
        }
        return longest;
    }

    void findOversized()
    {
        const float cellSize = m_setup.broadPhase.cellSize;
        const std::vector<Key> keys = objectsWhere([&](const LevelObject& object) {
            return object.isMobile() && std::max(object.box.width, object.box.height) > oversizedAtNodes * cellSize;
        });
        if (keys.empty()) return;
        m_problems.push_back({ProblemKind::Oversized,
                              "These move, and are up to " + roughly(longestMover()) + " px long: " + named(keys) +
                                  ". The collision grid has " + roughly(cellSize) +
                                  " px squares, called nodes, and must update many of them as these move. Use larger "
                                  "nodes, or smaller parts.",
                              keys});
        const float size = std::ceil(longestMover() / oversizedAtNodes);
        if (crowdsAt(size).nodes <= crowdsAt(cellSize).nodes) offerNodeSize(size);
    }

    struct Crowds {
        std::size_t nodes = 0;
        std::vector<Key> members;
        std::size_t most = 0;
        NodeKey worst;
    };

    [[nodiscard]] Crowds crowdsAt(float cellSize) const
    {
        const GridLayout layout(cellSize, m_setup.space);
        std::vector<std::pair<NodeKey, Key>> filed;
        for (const LevelObject& object : m_level.objects) {
            if (object.active && m_everOn.interactsWithAny(object.type))
                filed.emplace_back(layout.nodeAt(object.box.centre()), object.key);
        }
        std::ranges::sort(filed);
        Crowds crowds;
        for (std::size_t first = 0, end = 0; first < filed.size(); first = end) {
            while (end < filed.size() && filed[end].first == filed[first].first) ++end;
            if (end - first <= crowdedAbove) continue;
            ++crowds.nodes;
            for (std::size_t i = first; i < end; ++i) crowds.members.push_back(filed[i].second);
            if (end - first > crowds.most) crowds.worst = filed[first].first;
            crowds.most = std::max(crowds.most, end - first);
        }
        return crowds;
    }

    void findCrowdedNodes()
    {
        const Crowds crowds = crowdsAt(m_setup.broadPhase.cellSize);
        if (crowds.nodes == 0) return;
        const std::string others = crowds.nodes > 1 ? ", the worst of " + counted(crowds.nodes, "crowded node") : "";
        const Vec2 place = GridLayout(m_setup.broadPhase.cellSize, m_setup.space).boxOf(crowds.worst).centre();
        m_problems.push_back({ProblemKind::CrowdedNode,
                              "Near (" + roughly(place.x) + ", " + roughly(place.y) +
                                  "), one square of the collision grid holds " + counted(crowds.most, "object") +
                                  ". It is node (" + std::to_string(crowds.worst.column) + ", " +
                                  std::to_string(crowds.worst.row) + ')' + others +
                                  ". Whatever moves nearby is tested against them all. Spread the objects out, merge "
                                  "them, or use smaller nodes.",
                              crowds.members});
        const float smallest = std::max(limits::smallestNode, longestMover() / oversizedAtNodes);
        for (const float divisor : {2.0F, 4.0F, 8.0F, 16.0F}) {
            const float size = std::ceil(m_setup.broadPhase.cellSize / divisor);
            if (size < smallest) return;
            if (crowdsAt(size).nodes == 0) return offerNodeSize(size);
        }
    }

    void findUnusedTypes()
    {
        for (std::size_t index = 0; index < m_setup.types.size(); ++index) {
            const TypeId type = typeAt(index);
            if (m_everOn.interactsWithAny(type) || m_setup[type].role == TypeRole::Scenery) continue;
            m_problems.push_back({ProblemKind::UnusedType,
                                  "The type " + inQuotes(m_setup[type].name) +
                                      " interacts with nothing, so everything passes through it unnoticed. Give it a "
                                      "role, switch on a cell in its row of Interactions, or delete it.",
                                  m_level.itemsOfType(type)});
            if (!m_problems.back().subjects.empty()) continue;
            m_problems.back().fixName = "Delete the type";
            m_problems.back().fix = [type](const Level& level) { return removeType(level, type, std::nullopt); };
        }
    }

    const Level& m_level;
    const Setup& m_setup;
    TypeMatrix m_everOn;
    std::vector<Problem> m_problems;
};

}  // namespace

std::vector<Problem> findProblems(const Level& level)
{
    return ProblemFinder(level).run();
}

}  // namespace broadscope
