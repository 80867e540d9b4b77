#include "tests/bench/peers/course.h"

namespace broadscope::bench {

Course::Course(SceneKind kind, Twist twist, std::size_t objects) : m_scene(generateScene(kind, objects)), m_twist(twist)
{
    if (twist == Twist::ManyTypes) {
        constexpr std::size_t types = 64;
        forEachCell(types, [this](TypePair cell) { m_scene.setup.matrix.set(cell, m_random.chance(0.5F)); });
        for (ObjectSpec& object : m_scene.objects) object.type = typeAt(m_random.below(types));
    }
    if (twist == Twist::Outlier)
        m_scene.objects.front().box = m_scene.objects.front().box.movedTo({limits::coordinate, limits::coordinate});
    for (Slot slot = 0; slot < objects; ++slot) {
        if (moves(slot)) m_movers.push_back(slot);
    }
}

void Course::advance()
{
    const Box& world = setup().space.bounds;
    for (const Slot slot : m_movers) {
        auto& [type, box, velocity, active, movedBy, atEdge] = m_scene.objects[slot];
        if (m_twist == Twist::Turning) velocity = turned(velocity, static_cast<float>(slot % 41) / 10 - 2);
        if (m_twist == Twist::Jitter) velocity = turned(velocity, m_random.between(0, 360));
        if (box.x < 0 || box.right() > world.width) velocity.x = std::copysign(velocity.x, -box.x);
        if (box.y < 0 || box.bottom() > world.height) velocity.y = std::copysign(velocity.y, -box.y);
        box = box.movedBy(velocity / stepsPerSecond);
    }
    if (m_twist == Twist::Churn) replaceSome();
    m_corners.clear();
    for (const Slot slot : m_movers) m_corners.push_back(objects()[slot].box.position());
}

void Course::replaceSome()
{
    const Box& world = setup().space.bounds;
    m_replaced.resize(objects().size() / 50);
    for (Slot& slot : m_replaced) {
        slot = m_random.below(objects().size());
        Box& box = m_scene.objects[slot].box;
        box = box.movedTo({m_random.between(0, world.width), m_random.between(0, world.height)});
    }
}

std::optional<TypeId> Course::crowd() const
{
    std::array<std::size_t, limits::types> heads{};
    for (const Slot slot : m_movers) ++heads[indexOf(objects()[slot].type)];
    const TypeId most = typeAt(static_cast<std::size_t>(std::ranges::max_element(heads) - heads.begin()));
    const bool isCrowd = 2 * heads[indexOf(most)] > objects().size() && !setup().matrix.interacts({most, most});
    return isCrowd ? std::optional(most) : std::nullopt;
}

}  // namespace broadscope::bench
