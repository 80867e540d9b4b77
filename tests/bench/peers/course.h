#pragma once

#include "core/base/random.h"
#include "core/level/generated_scene.h"

#include <span>

namespace broadscope::bench {

/// A change to a scene that a good broad phase should cope with.
enum class Twist : std::uint8_t { None, Churn, ManyTypes, Outlier, Turning, Jitter };

constexpr auto namesOf(Twist /*tag*/)
{
    return nameList("", "churn", "64-types", "outlier", "turning", "jitter");
}

/// A scene in motion. Every contender is given a course of its own, and so the same boxes on every frame.
class Course {
public:
    Course(SceneKind kind, Twist twist, std::size_t objects);

    void advance();

    [[nodiscard]] const Setup& setup() const { return m_scene.setup; }
    [[nodiscard]] std::span<const ObjectSpec> objects() const { return m_scene.objects; }
    [[nodiscard]] std::span<const Slot> movers() const { return m_movers; }
    /// The movers' top-left corners, as a game that keeps its positions in an array has them.
    [[nodiscard]] std::span<const Vec2> corners() const { return m_corners; }
    /// Those that the last `advance` replaced with new objects.
    [[nodiscard]] std::span<const Slot> replaced() const { return m_replaced; }

    [[nodiscard]] bool moves(Slot slot) const { return m_scene.objects[slot].velocity != Vec2{}; }
    [[nodiscard]] bool interact(Slot a, Slot b) const
    {
        return setup().matrix.interacts({objects()[a].type, objects()[b].type});
    }
    [[nodiscard]] bool isPair(Slot a, Slot b) const
    {
        return overlaps(objects()[a].box, objects()[b].box) && interact(a, b);
    }

    /// The moving type that makes up most of the scene and does not interact with itself, if there is one.
    [[nodiscard]] std::optional<TypeId> crowd() const;

private:
    void replaceSome();

    GeneratedScene m_scene;
    Twist m_twist;
    Random m_random{2};
    std::vector<Slot> m_movers;
    std::vector<Vec2> m_corners;
    std::vector<Slot> m_replaced;
};

}  // namespace broadscope::bench
