#include "core/base/text.h"
#include "tests/bench/peers/contender.h"

#include <chipmunk/chipmunk.h>

namespace broadscope::bench {
namespace {

struct ChipmunkSettings {
    float cellSize = 0;  ///< 0 for the tree.
    int cellsPerObject = 0;
    float lookAhead = 0;  ///< The tree stretches a box by this many frames of its motion.
    bool crowdAsks = false;
};

/// Chipmunk's indices as its space uses them: one for what moves, and one for what does not.
class ChipmunkPeer final : public Contender {
public:
    ChipmunkPeer(const Course& course, const ChipmunkSettings& settings)
        : m_course(course), m_crowd(settings.crowdAsks ? course.crowd() : std::nullopt)
    {
        // Chipmunk looks a tenth of a second ahead.
        const float scale = settings.lookAhead * 10 / stepsPerSecond;
        std::size_t moving = 0;
        for (const ObjectSpec& object : course.objects()) {
            m_shapes.push_back({object.box, object.velocity * scale, static_cast<Slot>(m_shapes.size()), object.type});
            if (object.velocity != Vec2{} && object.type != m_crowd) ++moving;
        }
        const std::size_t still = course.objects().size() - course.movers().size();
        if (still > 0) m_still.reset(makeIndex(settings, still, nullptr));
        m_moving.reset(makeIndex(settings, moving, m_still.get()));
        if (settings.lookAhead > 0) cpBBTreeSetVelocityFunc(m_moving.get(), velocityOf);
        for (Shape& shape : m_shapes) {
            if (shape.type != m_crowd)
                cpSpatialIndexInsert((course.moves(shape.slot) ? m_moving : m_still).get(), &shape, shape.slot);
        }
        if (m_still && settings.cellSize == 0) cpBBTreeOptimize(m_still.get());
    }

    void takeBoxes() override
    {
        for (const Slot slot : m_course.movers()) {
            Shape& shape = m_shapes[slot];
            const ObjectSpec& object = m_course.objects()[slot];
            shape.box = object.box;
            shape.velocity = {std::copysign(shape.velocity.x, object.velocity.x),
                              std::copysign(shape.velocity.y, object.velocity.y)};
        }
    }

    void findPairs() override
    {
        m_pairs.clear();
        cpSpatialIndexReindexQuery(m_moving.get(), consider, this);
        if (!m_crowd) return;
        for (Shape& shape : m_shapes) {
            if (shape.type == m_crowd) cpSpatialIndexQuery(m_moving.get(), &shape, boundsOf(&shape), consider, this);
        }
    }

    [[nodiscard]] SlotPairs pairs() const override { return m_pairs; }

private:
    struct Shape {
        Box box;
        Vec2 velocity;
        Slot slot = 0;
        TypeId type{};
    };

    using Index = std::unique_ptr<cpSpatialIndex, decltype(&cpSpatialIndexFree)>;

    static cpSpatialIndex* makeIndex(const ChipmunkSettings& settings, std::size_t objects, cpSpatialIndex* still)
    {
        if (settings.cellSize == 0) return cpBBTreeNew(boundsOf, still);
        return cpSpaceHashNew(settings.cellSize, static_cast<int>(objects) * settings.cellsPerObject, boundsOf, still);
    }

    // Chipmunk's callbacks.
    static cpBB boundsOf(void* shape)
    {
        const Box& box = static_cast<const Shape*>(shape)->box;
        return {box.x, box.y, box.right(), box.bottom()};
    }

    static cpVect velocityOf(void* shape)
    {
        return {static_cast<const Shape*>(shape)->velocity.x, static_cast<const Shape*>(shape)->velocity.y};
    }

    static cpCollisionID consider(void* one, void* other, cpCollisionID id, void* peer)
    {
        const Shape& a = *static_cast<const Shape*>(one);
        const Shape& b = *static_cast<const Shape*>(other);
        auto& self = *static_cast<ChipmunkPeer*>(peer);
        if (overlaps(a.box, b.box) && self.m_course.setup().matrix.interacts({a.type, b.type}))
            self.m_pairs.emplace_back(a.slot, b.slot);
        return id;
    }

    const Course& m_course;
    std::optional<TypeId> m_crowd;
    std::vector<Shape> m_shapes;
    Index m_still{nullptr, cpSpatialIndexFree};
    Index m_moving{nullptr, cpSpatialIndexFree};
    SlotPairs m_pairs;
};

Setting chipmunkSetting(const std::string& description, const ChipmunkSettings& settings)
{
    return {description + (settings.crowdAsks ? ", the crowd only asks" : ""),
            [settings](const Course& course) { return std::make_unique<ChipmunkPeer>(course, settings); }};
}

}  // namespace

std::vector<Entrant> chipmunkEntrants(bool hasCrowd)
{
    Entrant tree{"chipmunk-tree", true, 1, 200'000, {}, true};
    Entrant hash{"chipmunk-hash", true, 1, 1'000'000};
    for (const bool crowdAsks : hasCrowd ? std::vector{true, false} : std::vector{false}) {
        for (const float frames : {12.0F, 24.0F, 48.0F, 6.0F})
            tree.settings.push_back(chipmunkSetting("looks " + toText(frames) + " frames ahead",
                                                    {.lookAhead = frames, .crowdAsks = crowdAsks}));
        for (const float size : {24.0F, 16.0F, 32.0F, 48.0F, 12.0F, 64.0F}) {
            for (const int cells : {4, 16, 64}) {
                hash.settings.push_back(
                    chipmunkSetting(toText(size) + " px cells, " + std::to_string(cells) + " for each object",
                                    {size, cells, 0, crowdAsks}));
            }
        }
    }
    return {tree, hash};
}

}  // namespace broadscope::bench
