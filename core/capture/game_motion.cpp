#include "core/capture/game_motion.h"

#include "core/base/text.h"
#include "core/level/unique_ids.h"

#include <unordered_map>

namespace broadscope {
namespace {

using ChangeKind = GameMotion::Change::Kind;

class MotionCollector {
public:
    GameMotion motion;
    std::size_t changes = 0;

    void add(const Frame& frame)
    {
        if (motion.steps.empty()) begin(frame);
        motion.frames.last = frame.number;
        GameMotion::Step& step = motion.steps.emplace_back();
        const std::size_t kindsBefore = m_kinds.size();
        for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
            if (frame.objects[slot].active) follow(frame, slot, step);
        }
        for (auto entry = m_present.begin(); entry != m_present.end();) {
            const bool gone = entry->second.seenOn != frame.number;
            if (gone) step.changes.push_back({entry->second.actor, ChangeKind::Vanishes});
            entry = gone ? m_present.erase(entry) : std::next(entry);
        }
        if (kindsBefore != m_kinds.size() || frame.setup != m_setup) followMatrix(frame, step);
        // A frame in which nothing happens still takes room.
        changes += step.changes.size() + 1;
    }

private:
    using Kind = std::pair<TypeId, std::optional<CollisionFilter>>;

    struct Presence {
        std::uint32_t actor = 0;
        Box box;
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
    }

    TypeId typeFor(const Frame& frame, Slot slot)
    {
        const Kind kind{frame.objects[slot].type, frame.rules->of(slot).filter};
        const auto found = std::ranges::find(m_kinds, kind);
        if (found != m_kinds.end()) return typeAt(static_cast<std::size_t>(found - m_kinds.begin()));
        if (m_kinds.size() == limits::types) return typeAt(limits::types - 1);
        TypeDef type = (*frame.setup)[kind.first];
        for (int number = 2; motion.setup.findType(type.name); ++number)
            type.name = (*frame.setup)[kind.first].name + '-' + std::to_string(number);
        type.colour = frame.setup->colourOf(kind.first);
        motion.setup.types.push_back(std::move(type));
        m_kinds.push_back(kind);
        return typeAt(m_kinds.size() - 1);
    }

    void follow(const Frame& frame, Slot slot, GameMotion::Step& step)
    {
        const FrameObject& object = frame.objects[slot];
        const TypeId type = typeFor(frame, slot);
        const auto [entry, isNew] = m_present.try_emplace(frame.nameOf(object.identity));
        Presence& presence = entry->second;
        const bool retyped = !isNew && motion.actors[presence.actor].type != type;
        if (retyped) step.changes.push_back({presence.actor, ChangeKind::Vanishes});
        if (isNew || retyped) {
            const auto known =
                m_actors.try_emplace({entry->first, type}, static_cast<std::uint32_t>(motion.actors.size()));
            if (known.second) motion.actors.push_back({entry->first, type});
            presence.actor = known.first->second;
            step.changes.push_back({presence.actor, ChangeKind::Appears, object.box, object.from});
        } else if (presence.box != object.box) {
            const bool travels = object.from != object.box.position();
            step.changes.push_back(
                {presence.actor, travels ? ChangeKind::Travels : ChangeKind::Jumps, object.box, object.from});
        }
        presence.box = object.box;
        presence.seenOn = frame.number;
    }

    void followMatrix(const Frame& frame, GameMotion::Step& step)
    {
        m_setup = frame.setup;
        forEachCell(m_kinds.size(), [&](TypePair cell) {
            const auto& [typeA, filterA] = m_kinds[indexOf(cell.first())];
            const auto& [typeB, filterB] = m_kinds[indexOf(cell.second())];
            const bool on = frame.matrix.interacts({typeA, typeB}) && frame.rules->masksAllow(filterA, filterB);
            if (indexOf(cell.second()) >= m_kindsWithCells) {
                // Nothing of a new type has been active yet, so its cells can be on from the start.
                motion.setup.matrix.set(cell, on);
            } else if (on != m_matrix.interacts(cell)) {
                step.switches.emplace_back(cell, on);
            }
            m_matrix.set(cell, on);
        });
        m_kindsWithCells = m_kinds.size();
    }

    std::vector<Kind> m_kinds;  ///< By our type.
    std::size_t m_kindsWithCells = 0;
    std::shared_ptr<const Setup> m_setup;
    TypeMatrix m_matrix;
    std::unordered_map<std::string, Presence> m_present;
    std::map<std::pair<std::string, TypeId>, std::uint32_t> m_actors;
};

void addToScript(Level& level, FrameNumber frame, const GameMotion::Change& change, Box& now)
{
    std::vector<ScriptStep>& script = level.setup.script;
    const Key key = level.objects[change.actor].key;
    const auto moveTo = [&](Vec2 corner, bool travels) {
        const bool resized = now.size() != change.box.size();
        if (resized || corner != now.position())
            script.push_back({frame, ScriptStep::Move{key, corner, travels,
                                                      resized ? std::optional(change.box.size()) : std::nullopt}});
        now = change.box.movedTo(corner);
    };
    if (change.kind == ChangeKind::Appears || change.kind == ChangeKind::Vanishes)
        script.push_back({frame, ScriptStep::SetActive{key, change.kind == ChangeKind::Appears}});
    if (change.kind == ChangeKind::Vanishes) return;
    // Its path does not start where it was if it is new, or has come across a seam.
    moveTo(change.from, false);
    moveTo(change.box.position(), true);
}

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

Result<Level> levelFromTrace(const std::filesystem::path& path, FrameRange wanted, const Progress& progress)
{
    constexpr std::size_t mostMoves = 1'000'000;
    TraceReader reader(path);
    Result<GameMotion> motion = readMotion(reader, wanted, mostMoves, progress);
    if (!motion) return motion.error();
    if (motion->cutShort || motion->actors.size() > limits::objects) {
        return Diagnostic{path.string(),
                          {},
                          "that range has more moves than the limit of " + grouped(mostMoves) +
                              " for a level; frames " + std::to_string(motion->frames.first) + " to " +
                              std::to_string(motion->frames.last) + " fit"};
    }

    Level level{std::move(motion->setup)};
    // In a level, only bullets have a # in their ids.
    UniqueIds ids;
    for (const GameMotion::Actor& actor : motion->actors)
        level.add(LevelObject{.id = ids.take(replaced(actor.id, "#", "-")), .type = actor.type});
    std::vector<std::optional<Box>> boxes(level.objects.size());
    for (std::size_t index = 0; index < motion->steps.size(); ++index) {
        const auto frame = static_cast<FrameNumber>(index);
        for (const auto& [cell, on] : motion->steps[index].switches)
            level.setup.script.push_back({frame, ScriptStep::Interact{cell, on}});
        for (const GameMotion::Change& change : motion->steps[index].changes) {
            std::optional<Box>& now = boxes[change.actor];
            if (!now) {
                now = level.objects[change.actor].box = frame == 0 ? change.box : change.box.movedTo(change.from);
                level.objects[change.actor].active = frame == 0;
            }
            if (frame > 0) addToScript(level, frame, change, *now);
        }
    }
    return level;
}

}  // namespace broadscope
