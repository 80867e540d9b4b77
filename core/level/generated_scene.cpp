#include "core/level/generated_scene.h"

#include "core/base/random.h"

namespace broadscope {
namespace {

class SceneMaker {
public:
    SceneMaker(SceneKind kind, std::size_t objects) : m_kind(kind), m_side(24 * std::sqrt(static_cast<float>(objects)))
    {
        for (Box& clump : m_clumps) clump = placed({m_side / 12, m_side / 12}, world());
    }

    [[nodiscard]] Setup setup() const
    {
        Setup setup;
        setup.space = {world(), Edges::Bounce};
        if (m_kind == SceneKind::Bullets) {
            setup.ensureType("target");
            setup.ensureType("bullet");
        } else {
            setup.ensureType("mover");
            if (m_kind == SceneKind::Level) setup.ensureType("block");
        }
        setup.matrix.set({first, first}, m_kind != SceneKind::Bullets);
        setup.matrix.set({first, second}, setup.types.size() > 1);
        return setup;
    }

    ObjectSpec objectAt(std::size_t index)
    {
        switch (m_kind) {
        case SceneKind::Swarm: break;
        case SceneKind::Level:
            if (index % 20 != 0) return make(second, {16, 16}, 0, world());
            break;
        case SceneKind::Bullets:
            return index % 50 == 0 ? make(first, {24, 24}, 1, world()) : make(second, {4, 4}, 8, world());
        case SceneKind::Mixed:
            if (index % 200 == 0) return make(first, between(32, 256), 2, world());
            break;
        case SceneKind::Clusters: return inClump(m_clumps[index % m_clumps.size()]);
        }
        return make(first, between(4, 12), 2, world());
    }

private:
    static constexpr TypeId first = typeAt(0);
    static constexpr TypeId second = typeAt(1);

    [[nodiscard]] Box world() const { return {0, 0, m_side, m_side}; }
    Vec2 between(float least, float most) { return {m_random.between(least, most), m_random.between(least, most)}; }

    Box placed(Vec2 size, const Box& area)
    {
        return {area.x + m_random.between(0, std::max(0.0F, area.width - size.x)),
                area.y + m_random.between(0, std::max(0.0F, area.height - size.y)), size.x, size.y};
    }

    ObjectSpec make(TypeId type, Vec2 size, float pixelsAFrame, const Box& area)
    {
        return {type, placed(size, area),
                pixelsAFrame > 0 ? between(-pixelsAFrame, pixelsAFrame) * stepsPerSecond : Vec2{}};
    }

    /// Returns an object halfway between two random positions, so that a clump is densest in its middle.
    ObjectSpec inClump(const Box& clump)
    {
        ObjectSpec object = make(first, between(4, 12), 0.5F, clump);
        object.box = object.box.movedTo((object.box.position() + placed(object.box.size(), clump).position()) / 2);
        return object;
    }

    SceneKind m_kind;
    float m_side;
    Random m_random{1};
    std::array<Box, 20> m_clumps;
};

}  // namespace

Level GeneratedScene::asLevel() const
{
    Level level;
    level.setup = setup;
    level.objects.reserve(objects.size());
    for (const ObjectSpec& object : objects) {
        level.add({.id = setup[object.type].name + '-' + std::to_string(level.objects.size() + 1),
                   .type = object.type,
                   .box = object.box,
                   .velocity = object.velocity});
    }
    return level;
}

GeneratedScene generateScene(SceneKind kind, std::size_t objects)
{
    SceneMaker maker(kind, objects);
    GeneratedScene scene{maker.setup()};
    scene.objects.reserve(objects);
    for (std::size_t index = 0; index < objects; ++index) scene.objects.push_back(maker.objectAt(index));
    return scene;
}

}  // namespace broadscope
