#include "core/base/text.h"
#include "core/contacts/collision_world.h"
#include "core/physics/box2d_tree.h"
#include "tests/bench/peers/contender.h"

#include <malloc.h>

namespace broadscope::bench {
namespace {

/// Through `CollisionWorld`, as the simulation goes. It is not told which objects move, nor anything else about the
/// scene.
class Ours final : public Contender {
public:
    Ours(const Course& course, const BroadPhaseSettings& settings)
        : m_course(course), m_world(course.setup().space, settings, makeAnyBroadPhase)
    {
        forEachCell(limits::types,
                    [&](TypePair cell) { m_world.setInteraction(cell, course.setup().matrix.interacts(cell)); });
        for (const ObjectSpec& object : course.objects()) m_world.objects().create(object);
        for (const Slot slot : course.movers()) m_movers.push_back(m_world.objects().idOf(slot));
        m_world.findPairs();
    }

    /// Handing the boxes over is on the clock, because a game must do it on every frame.
    void findPairs() override
    {
        ObjectStore& objects = m_world.objects();
        m_world.beginStep();
        for (const Slot slot : m_course.replaced()) {
            objects.destroy(objects.idOf(slot));
            const ObjectId id = objects.create(m_course.objects()[slot]);
            const auto mover = std::ranges::lower_bound(m_movers, slot, {}, &ObjectId::slot);
            if (mover != m_movers.end() && mover->slot == slot) *mover = id;
        }
        objects.moveTo(m_movers, m_course.corners());
        m_world.searchForPairs();
    }

    void trackContacts() override { m_world.trackContacts(); }

    [[nodiscard]] SlotPairs pairs() const override
    {
        SlotPairs slots;
        for (const Pair& pair : m_world.contacts().pairs()) slots.emplace_back(pair.a.slot, pair.b.slot);
        return slots;
    }

    std::optional<std::size_t> giveUpMemory() override
    {
        const auto inUse = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
        const std::size_t before = inUse();
        m_world.setSettings({.strategy = Strategy::Brute});
        return before - std::min(before, inUse());
    }

private:
    const Course& m_course;
    CollisionWorld m_world;
    std::vector<ObjectId> m_movers;
};

Setting ourSetting(const std::string& description, const BroadPhaseSettings& settings)
{
    return {description, [settings](const Course& course) { return std::make_unique<Ours>(course, settings); }};
}

Entrant entrantFor(Strategy strategy, std::size_t mostObjects, std::uint32_t threads = 1)
{
    return {std::string(nameOf(strategy)),
            false,
            threads,
            mostObjects,
            {ourSetting("", {.strategy = strategy, .threads = threads})}};
}

Entrant gridEntrant(const std::string& name, PclRung rung, std::size_t mostObjects)
{
    Entrant entrant{name, false, 1, mostObjects};
    for (const float size : {16.0F, 20.0F, 24.0F, 32.0F, 48.0F, 64.0F, 80.0F})
        entrant.settings.push_back(ourSetting(toText(size) + " px nodes", {.cellSize = size, .pcl = rung}));
    return entrant;
}

}  // namespace

std::vector<Entrant> ourEntrants()
{
    return {entrantFor(Strategy::Packed, limits::objects),
            entrantFor(Strategy::Packed, limits::objects, 2),
            {"packed-no-fat-boxes",
             false,
             1,
             limits::objects,
             {ourSetting("", {.strategy = Strategy::Packed, .fatBoxes = false})}},
            gridEntrant("grid", BroadPhaseSettings().pcl, 1'000'000),
            gridEntrant("grid-uncached", PclRung::Uncached, 300'000),
            entrantFor(Strategy::Sweep, 100'000),
            entrantFor(Strategy::Box2dTree, 100'000),
            entrantFor(Strategy::Brute, 5000)};
}

}  // namespace broadscope::bench
