#include "core/capture/game_motion.h"

#include "core/analysis/remedies/remedies.h"
#include "core/capture/motion_types.h"

#include <cmath>
#include <map>
#include <numbers>
#include <unordered_map>

namespace broadscope {
namespace {

/// Returns true if a shape looks the same at both angles, to within half a pixel. Resting bodies are seldom quite
/// still.
bool looksUnturned(const shapes::PlacedShape& placed, const TrueShape& shape, float angle, float otherAngle)
{
    const auto isCentredCircle = [](const ShapePart& part) {
        return part.kind == ShapePart::Kind::Circle && part.centre == Vec2{};
    };
    const double radians = std::abs(std::remainder(angle - otherAngle, 360.0)) * std::numbers::pi / 180;
    return radians * placed.reach() <= 0.5 || std::ranges::all_of(shape.parts(), isCentredCircle);
}

/// Returns true if the frame keeps two objects apart for a reason that is not in their types.
bool skipsSinglePairs(const Frame& frame)
{
    const CollisionRules& rules = *frame.rules;
    if (!rules.ignored.empty() || !rules.ignoredBodies.empty()) return true;
    std::vector<Key> bodies;
    for (const CollisionRules::Object& object : rules.objects) {
        // The matrix already keeps such pieces apart.
        const bool shunsItsKind = object.body && object.never.holds(*object.body, *object.body);
        if (object.partOf && !shunsItsKind) bodies.push_back(*object.partOf);
    }
    std::ranges::sort(bodies);
    return std::ranges::adjacent_find(bodies) != bodies.end();
}

class MotionCollector {
public:
    GameMotion motion;
    std::size_t changes = 0;

    void add(const Frame& frame)
    {
        if (motion.steps.empty()) begin(frame);
        motion.frames.last = frame.number;
        GameMotion::Step& step = motion.steps.emplace_back();
        for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
            if (frame.objects[slot].active) follow(frame, slot, step);
        }
        for (auto entry = m_present.begin(); entry != m_present.end();) {
            const bool gone = entry->second.seenOn != frame.number;
            if (gone) step.changes.push_back({entry->second.actor, ChangeKind::Vanishes});
            entry = gone ? m_present.erase(entry) : std::next(entry);
        }
        step.switches = m_types.followMatrix(frame, motion.setup);
        motion.ranOutOfTypes = m_types.ranOut();
        motion.skipsSinglePairs = motion.skipsSinglePairs || skipsSinglePairs(frame);
        // A frame in which nothing happens still takes room.
        changes += step.changes.size() + 1;
    }

private:
    using ChangeKind = GameMotion::Change::Kind;

    struct Presence {
        std::uint32_t actor = 0;
        Box box;
        Vec2 at;
        FrameNumber seenOn = 0;
    };

    void begin(const Frame& frame)
    {
        motion.frames.first = frame.number;
        motion.setup.space = frame.setup->space;
        // The game has done its own bouncing.
        if (!frame.setup->space.wraps()) motion.setup.space.edges = Edges::Open;
        motion.setup.broadPhase = frame.setup->broadPhase;
        motion.pixelsPerUnit = frame.game->rules.pixelsPerUnit;
        motion.nodeSizeIsKnown = frame.game->rules.nodeSize.has_value();
        motion.engine = engineOf(frame);
    }

    std::uint32_t actorFor(const Frame& frame, Slot slot, const std::string& id, TypeId type)
    {
        const auto [known, isNew] = m_actors.try_emplace({id, type}, static_cast<std::uint32_t>(motion.actors.size()));
        if (!isNew) return known->second;
        GameMotion::Actor& actor = motion.actors.emplace_back(GameMotion::Actor{id, type, frame.objects[slot].box});
        if (const TrueShape* shape = frame.trueShapeIn(slot)) {
            actor.shape = *shape;
            actor.pose = frame.poses[slot].now;
        }
        return known->second;
    }

    static void followShape(const Frame& frame, Slot slot, GameMotion::Actor& actor)
    {
        const TrueShape* shape = frame.trueShapeIn(slot);
        if (shape == nullptr && !actor.shape) return;
        if (shape != nullptr && *shape == actor.shape &&
            looksUnturned(frame.placedShapeIn(slot), *shape, actor.pose.angle, frame.poses[slot].now.angle))
            return;
        actor.shape = {};
        actor.lostShape = true;
    }

    void follow(const Frame& frame, Slot slot, GameMotion::Step& step)
    {
        const FrameObject& object = frame.objects[slot];
        const TypeId type = m_types.typeFor(frame, slot, motion.setup);
        const std::string id = frame.nameOf(object.identity);
        if (frame.rules->of(slot).off) return void(actorFor(frame, slot, id, type));

        const auto [entry, isNew] = m_present.try_emplace(id);
        Presence& presence = entry->second;
        const bool retyped = !isNew && motion.actors[presence.actor].type != type;
        if (retyped) step.changes.push_back({presence.actor, ChangeKind::Vanishes});
        if (isNew || retyped) presence.actor = actorFor(frame, slot, id, type);
        followShape(frame, slot, motion.actors[presence.actor]);

        const FramePose pose = frame.trueShapeIn(slot) != nullptr ? frame.poses[slot] : FramePose{};
        const auto record = [&](ChangeKind kind) {
            step.changes.push_back({presence.actor, kind, object.box, object.from, pose.now.at, pose.before.at});
        };
        if (isNew || retyped) {
            record(ChangeKind::Appears);
        } else if (presence.box != object.box || presence.at != pose.now.at) {
            record(object.from != object.box.position() ? ChangeKind::Travels : ChangeKind::Jumps);
        }
        presence = {presence.actor, object.box, pose.now.at, frame.number};
    }

    MotionTypes m_types;
    std::unordered_map<std::string, Presence> m_present;
    std::map<std::pair<std::string, TypeId>, std::uint32_t> m_actors;
};

}  // namespace

Result<GameMotion> readMotion(TraceReader& reader, FrameRange wanted, std::size_t mostChanges, const Progress& progress)
{
    MotionCollector collector;
    GameMotion& motion = collector.motion;
    for (;;) {
        const Result<FramePtr> frame = reader.next();
        if (!frame) return frame.error();
        if (!*frame || (*frame)->number > wanted.last) break;
        const bool tooMany =
            collector.changes > mostChanges || motion.actors.size() + (*frame)->objects.size() > 2 * limits::objects;
        motion.cutShort = tooMany || !progress(std::max(reader.progress(), static_cast<double>(collector.changes) /
                                                                               static_cast<double>(mostChanges)));
        if (motion.cutShort) break;
        if ((*frame)->number >= wanted.first) collector.add(**frame);
    }
    if (motion.steps.empty()) return reader.emptyRangeError();
    return std::move(motion);
}

}  // namespace broadscope
