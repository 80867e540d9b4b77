#include "tests/bench/peers/shape_race.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/contacts/collision_world.h"

#include <chrono>
#include <iomanip>
#include <ostream>

namespace broadscope::bench {
namespace {

shapes::Collider colliderOf(const RaceShape& shape)
{
    return shape.points.size() > 2 ? shapes::Collider::polygon(shape.points, shape.radius)
                                   : shapes::Collider::capsule(shape.points.front(), shape.points.back(), shape.radius);
}

class EngineShapes final : public ShapeContender {
public:
    EngineShapes(const ShapeField& field, Strategy strategy) : m_world({}, {.strategy = strategy, .cellSize = 32})
    {
        std::vector<shapes::Collider> colliders;
        for (const RaceShape& kind : field.kinds) colliders.push_back(colliderOf(kind));
        m_world.setInteraction({}, true);
        for (const shapes::Pose pose : field.poses) {
            const ObjectId id = m_ids.emplace_back(m_world.objects().create({.movedBy = MovedBy::Caller}));
            m_world.objects().setShape(id, colliders[id.slot % colliders.size()], pose);
        }
    }

    void findPairs(std::span<const shapes::Pose> poses, SlotPairs& pairs) override
    {
        m_world.beginStep();
        for (const ObjectId id : m_ids) m_world.objects().moveToPose(id, poses[id.slot]);
        m_world.findPairs();
        for (const Pair& pair : m_world.contacts().pairs()) pairs.emplace_back(pair.a.slot, pair.b.slot);
    }

private:
    CollisionWorld m_world;
    std::vector<ObjectId> m_ids;
};

ShapeField makeShapeField(std::size_t objects)
{
    Random random(1);
    ShapeField field;
    for (int size = 0; size < 16; ++size) {
        const float half = random.between(3, 7);
        field.kinds.push_back({{Vec2{}}, half});
        field.kinds.push_back({{{-half, 0}, {half, 0}}, 2});
        field.kinds.push_back({{{-half, -3}, {half, -3}, {half, 3}, {-half, 3}}});
        RaceShape& polygon = field.kinds.emplace_back();
        const int corners = 3 + size % 6;
        for (int corner = 0; corner < corners; ++corner)
            polygon.points.push_back(shapes::Transform::axisAt(360.0 * corner / corners).rounded() * half);
    }
    const float side = 24 * std::sqrt(static_cast<float>(objects));
    while (field.poses.size() < objects) {
        field.poses.push_back({{random.between(0, side), random.between(0, side)}, random.between(0, 360)});
        field.strides.push_back({{random.between(-2, 2), random.between(-2, 2)}, random.between(-3, 3)});
    }
    return field;
}

struct ShapeRun {
    double ms = 0;  ///< The median frame.
    SlotPairs lastPairs;
    std::vector<shapes::Pose> lastPoses;
};

ShapeRun timeShapes(ShapeContender& contender, const ShapeField& field)
{
    constexpr int warmUpFrames = 10;
    constexpr int timedFrames = 30;
    ShapeRun run{.lastPoses = field.poses};
    std::vector<double> times;
    for (int frame = 0; frame < warmUpFrames + timedFrames; ++frame) {
        for (std::size_t index = 0; index < field.poses.size(); ++index) {
            run.lastPoses[index].at = run.lastPoses[index].at + field.strides[index].at;
            run.lastPoses[index].angle += field.strides[index].angle;
        }
        run.lastPairs.clear();
        const auto start = std::chrono::steady_clock::now();
        contender.findPairs(run.lastPoses, run.lastPairs);
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        if (frame >= warmUpFrames) times.push_back(time.count());
    }
    std::ranges::sort(times);
    run.ms = times[times.size() / 2];
    for (auto& [a, b] : run.lastPairs) {
        if (b < a) std::swap(a, b);
    }
    std::ranges::sort(run.lastPairs);
    return run;
}

/// Returns true if two runs differ only in pairs that barely touch, which rounding may decide either way.
bool agreeOnShapes(const ShapeRun& one, const ShapeRun& other, const ShapeField& field)
{
    SlotPairs differing;
    std::ranges::set_symmetric_difference(one.lastPairs, other.lastPairs, std::back_inserter(differing));
    return std::ranges::all_of(differing, [&](const auto& pair) {
        const shapes::Collider a = colliderOf(field.kinds[pair.first % field.kinds.size()]);
        const shapes::Collider b = colliderOf(field.kinds[pair.second % field.kinds.size()]);
        return std::abs(
                   shapes::nearestApproach({a, one.lastPoses[pair.first]}, {b, one.lastPoses[pair.second]}).depth) <
               0.01F;
    });
}

}  // namespace

bool raceShapes(std::size_t objects, std::ostream& out)
{
    const ShapeField field = makeShapeField(objects);
    std::optional<ShapeRun> first;
    bool agreed = true;
    const auto enter = [&](const std::string& name, const std::unique_ptr<ShapeContender>& contender) {
        const ShapeRun run = timeShapes(*contender, field);
        if (!first) first = run;
        const bool same = agreeOnShapes(*first, run, field);
        agreed = agreed && same;
        out << std::left << std::setw(30) << name << std::right << std::fixed << std::setprecision(3) << std::setw(10)
            << run.ms << " ms" << std::setw(11) << grouped(run.lastPairs.size()) << " pairs"
            << (same ? "" : ", which differ from the first line's") << std::endl;
    };
    for (const Strategy strategy : {Strategy::Packed, Strategy::Grid})
        enter(std::string(nameOf(strategy)), std::make_unique<EngineShapes>(field, strategy));
    for (const float margin : {4.0F, 8.0F, 16.0F})
        enter("box2d, " + toText(margin) + " px margin", makeBox2dShapes(field, margin));
    for (const float size : {16.0F, 24.0F, 32.0F})
        enter("chipmunk-hash, " + toText(size) + " px cells", makeChipmunkShapes(field, size));
    return agreed;
}

}  // namespace broadscope::bench
