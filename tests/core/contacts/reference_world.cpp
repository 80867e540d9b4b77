#include "tests/core/contacts/reference_world.h"

namespace broadscope::test {
namespace {

using Whole = std::int64_t;

Whole inQuarters(float pixels)
{
    return std::llround(pixels * 4);
}

/// With a positive denominator.
struct Fraction {
    Whole over = 0;
    Whole under = 1;

    friend bool operator<(Fraction a, Fraction b) { return a.over * b.under < b.over * a.under; }
};

struct Interval {
    Fraction from;
    Fraction to{1, 1};
};

struct Segment {
    Whole start = 0;
    Whole end = 0;
    Whole size = 0;
};

/// The times within the step at which two segments overlap, once for each copy of the second.
std::vector<Interval> overlapTimes(Segment a, Segment b, Whole period)
{
    std::vector<Interval> times;
    const Whole speed = (a.end - a.start) - (b.end - b.start);
    const Whole furthest = std::abs(a.start - b.start) + std::abs(speed) + a.size + b.size;
    const Whole laps = period > 0 ? furthest / period + 1 : 0;
    for (Whole lap = -laps; lap <= laps; ++lap) {
        const Whole enter = b.start + lap * period - (a.start + a.size);
        const Whole leave = b.start + lap * period + b.size - a.start;
        if (speed == 0 && enter < 0 && 0 < leave) times.push_back({});
        if (speed == 0) continue;
        const Interval whole =
            speed > 0 ? Interval{{enter, speed}, {leave, speed}} : Interval{{-leave, -speed}, {-enter, -speed}};
        const Interval part{std::max(whole.from, Fraction{0, 1}), std::min(whole.to, Fraction{1, 1})};
        if (part.from < part.to) times.push_back(part);
    }
    return times;
}

bool meet(const Object& a, const Object& b, bool swept, const Space& space)
{
    const auto across = [&](const Object& o) {
        return Segment{inQuarters(swept ? o.from.x : o.box.x), inQuarters(o.box.x), inQuarters(o.box.width)};
    };
    const auto down = [&](const Object& o) {
        return Segment{inQuarters(swept ? o.from.y : o.box.y), inQuarters(o.box.y), inQuarters(o.box.height)};
    };
    const Vec2 period = space.edges == Edges::Wrap ? space.bounds.size() : Vec2{};
    for (const Interval& x : overlapTimes(across(a), across(b), inQuarters(period.x))) {
        for (const Interval& y : overlapTimes(down(a), down(b), inQuarters(period.y))) {
            if (std::max(x.from, y.from) < std::min(x.to, y.to)) return true;
        }
    }
    return false;
}

}  // namespace

PairSet referencePairs(const Scene& scene)
{
    PairSet pairs;
    for (Slot i = 0; i < scene.objects.slotCount(); ++i) {
        for (Slot j = i + 1; j < scene.objects.slotCount(); ++j) {
            const Object& a = scene.objects.inSlot(i);
            const Object& b = scene.objects.inSlot(j);
            if (!a.active || !b.active || !scene.matrix.interacts({a.type, b.type})) continue;
            const bool swept = scene.swept.contains(a.type) || scene.swept.contains(b.type);
            if (meet(a, b, swept, scene.space)) pairs.emplace(scene.objects.idOf(i), scene.objects.idOf(j));
        }
    }
    return pairs;
}

RandomWorld::RandomWorld(std::uint64_t seed, Edges edges, BroadPhaseSettings settings) : m_random(seed)
{
    const Vec2 corner{quarters(-100, 20), quarters(-100, 20)};
    world.setSpace({Box::at(corner, {quarters(60, 300), quarters(60, 300)}), edges});
    settings.cellSize = someCellSize();
    world.setSettings(settings);
    forEachCell(typeCount, [this](TypePair cell) { world.setInteraction(cell, m_random.chance(0.5F)); });
    world.setSwept(someType(), true);
    for (int i = 0; i < 40; ++i) spawn();
}

void RandomWorld::meddle()
{
    ObjectStore& objects = world.objects();
    for (std::uint32_t left = m_random.below(4); left > 0; --left) {
        const std::size_t index = m_random.below(m_ids.size());
        const ObjectId id = m_ids[index];
        switch (m_random.below(11)) {
        case 0: spawn(); break;
        case 1: objects.jumpTo(id, somewhere()); break;
        case 2: objects.resize(id, someSize()); break;
        case 3: objects.retype(id, someType()); break;
        case 4: objects.setActive(id, !objects[id].active); break;
        case 5: objects.setVelocity(id, {}); break;
        case 6: objects.setVelocity(id, someVelocity()); break;
        case 7: m_ids[index] = objects.renew(id, objects[id]); break;
        case 8: {
            const TypePair cell{someType(), someType()};
            world.setInteraction(cell, m_random.chance(0.6F));
            break;
        }
        case 9: {
            const TypeId type = someType();
            world.setSwept(type, m_random.chance(0.3F));
            break;
        }
        default:
            objects.destroy(id);
            m_ids.erase(m_ids.begin() + static_cast<std::ptrdiff_t>(index));
            if (m_ids.size() < 20) spawn();
        }
    }
}

void RandomWorld::retune()
{
    const auto on = [this] { return m_random.chance(0.7F); };
    BroadPhaseSettings settings = world.settings();
    settings.filters = {on(), on(), on(), on()};
    if (!on()) settings.strategy = static_cast<Strategy>(m_random.below(namesOf(Strategy{}).size()));
    if (!on()) settings.pcl = static_cast<PclRung>(m_random.below(namesOf(PclRung{}).size()));
    if (!on()) settings.cellSize = someCellSize();
    world.setSettings(settings);
    if (m_random.chance(0.2F)) world.setSpace({world.scene().space.bounds, static_cast<Edges>(m_random.below(3))});
}

float RandomWorld::quarters(int least, int most)
{
    // Half are whole multiples of four, so that shared edges and node borders come up often.
    const float value = m_random.between(static_cast<float>(least), static_cast<float>(most));
    return m_random.chance(0.5F) ? std::round(value / 4) * 4 : std::round(value * 4) / 4;
}

Vec2 RandomWorld::somewhere()
{
    const int reach = m_random.chance(0.05F) ? 3000 : 160;
    return {quarters(-reach, reach), quarters(-reach, reach)};
}

Vec2 RandomWorld::someSize()
{
    const int most = m_random.chance(0.12F) ? 400 : 30;
    return {quarters(0, most), quarters(0, most)};
}

Vec2 RandomWorld::someVelocity()
{
    const int most = m_random.chance(0.15F) ? 350 : 6;
    return Vec2{quarters(-most, most), quarters(-most, most)} * 60;
}

float RandomWorld::someCellSize()
{
    constexpr std::array sizes{1.0F, 7.3F, 16.0F, 32.0F, 32.0F, 50.0F, 64.0F, 130.0F, 1000.0F};
    return sizes[m_random.below(sizes.size())];
}

void RandomWorld::spawn()
{
    const Vec2 corner = somewhere();
    const Box box = Box::at(corner, someSize());
    const Vec2 velocity = m_random.chance(0.5F) ? someVelocity() : Vec2{};
    m_ids.push_back(world.objects().create({someType(), box, velocity, m_random.chance(0.9F)}));
}

}  // namespace broadscope::test
