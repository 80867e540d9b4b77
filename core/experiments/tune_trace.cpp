#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/contacts/collision_world.h"
#include "core/experiments/tune.h"
#include "core/physics/box2d_tree.h"

namespace broadscope {
namespace {

/// The game's motion, acted out in our engine.
class MotionPlayer final : public TrialSubject {
public:
    MotionPlayer(const GameMotion& motion, const BroadPhaseSettings& settings)
        : m_motion(motion), m_world(motion.setup.space, settings, makeAnyBroadPhase), m_ids(motion.actors.size())
    {
        const std::vector<TypeDef>& types = motion.setup.types;
        forEachCell(types.size(),
                    [&](TypePair cell) { m_world.setInteraction(cell, motion.setup.matrix.interacts(cell)); });
        for (std::size_t type = 0; type < types.size(); ++type) m_world.setSwept(typeAt(type), types[type].swept);
        act();
    }

    void step() override { act(); }
    [[nodiscard]] float milliseconds() const override { return m_taken.count(); }
    [[nodiscard]] const WorkCounts& counts() const override { return m_world.counts(); }

private:
    void act()
    {
        const GameMotion::Step& step = m_motion.steps.at(m_next++);
        m_world.beginStep();
        for (const auto& [cell, on] : step.switches) m_world.setInteraction(cell, on);
        for (const GameMotion::Change& change : step.changes) apply(change);
        const auto start = std::chrono::steady_clock::now();
        m_world.findPairs();
        m_taken = std::chrono::steady_clock::now() - start;
    }

    void apply(const GameMotion::Change& change)
    {
        using Kind = GameMotion::Change::Kind;
        ObjectStore& objects = m_world.objects();
        ObjectId& id = m_ids[change.actor];
        if (change.kind == Kind::Vanishes) return objects.destroy(id);
        if (change.kind == Kind::Appears)
            id = objects.create(
                {.type = m_motion.actors[change.actor].type, .box = change.box, .movedBy = MovedBy::Caller});
        if (objects[id].box.size() != change.box.size()) objects.resize(id, change.box.size());
        if (objects[id].box.position() != change.from) objects.jumpTo(id, change.from);
        objects.moveTo(id, change.box.position());
    }

    const GameMotion& m_motion;
    CollisionWorld m_world;
    std::vector<ObjectId> m_ids;
    std::size_t m_next = 0;
    std::chrono::duration<float, std::milli> m_taken{};
};

}  // namespace

Result<std::optional<Tuning>> tuneTrace(const std::filesystem::path& path, std::optional<FrameNumber> last,
                                        const Progress& progress)
{
    constexpr std::size_t mostMoves = 6'000'000;
    constexpr double readingShare = 0.15;
    TraceReader reader(path);
    const Result<GameMotion> motion = readMotion(reader, {0, last.value_or(allFrames.last)}, mostMoves,
                                                 [&](double done) { return progress(readingShare * done); });
    if (!progress(readingShare)) return std::optional<Tuning>();
    if (!motion) return motion.error();

    TuningSubject subject{motion->setup.broadPhase, motion->setup.space.bounds.size()};
    std::size_t present = 0;
    for (const GameMotion::Step& step : motion->steps) {
        for (const GameMotion::Change& change : step.changes) {
            if (change.kind == GameMotion::Change::Kind::Vanishes) --present;
            if (change.kind != GameMotion::Change::Kind::Appears) continue;
            subject.sides.push_back(std::max(change.box.width, change.box.height));
            subject.objects = std::max(subject.objects, ++present);
        }
    }
    subject.start = [&](const BroadPhaseSettings& settings) {
        return std::make_unique<MotionPlayer>(*motion, settings);
    };
    subject.currentIsKnown = motion->nodeSizeIsKnown;
    std::optional<Tuning> tuning = tuneSubject(subject, std::ssize(motion->steps) - 1, [&](double done) {
        return progress(readingShare + (1 - readingShare) * done);
    });
    if (!tuning) return tuning;
    tuning->firstFrame = motion->frames.first;
    tuning->frames = motion->frames.last;
    tuning->engine = motion->engine;
    adviseGame(*tuning, motion->pixelsPerUnit);
    if (motion->cutShort)
        tuning->leftOut.push_back("the frames after " + std::to_string(motion->frames.last) + ", since " +
                                  grouped(mostMoves) + " moves are enough");
    return tuning;
}

}  // namespace broadscope
