#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/level/unique_ids.h"

// Turns a game's motion into a level with a script.
namespace broadscope {
namespace {

/// A change as a script has it: by the origin of a true shape, or by the corner and size of a box.
struct ScriptedPlace {
    Box box;
    Vec2 from;

    static ScriptedPlace of(const LevelObject& object, const GameMotion::Change& change)
    {
        if (object.trueShape) return {Box::at(change.at, {}), change.atFrom};
        return {change.box, change.from};
    }
};

void addToScript(Level& level, FrameNumber frame, const GameMotion::Change& change, Box& now)
{
    using Kind = GameMotion::Change::Kind;
    std::vector<ScriptStep>& script = level.setup.script;
    const Key key = level.objects[change.actor].key;
    const ScriptedPlace place = ScriptedPlace::of(level.objects[change.actor], change);
    const auto moveTo = [&](Vec2 corner, bool travels) {
        const bool resized = now.size() != place.box.size();
        if (resized || corner != now.position())
            script.push_back({frame, ScriptStep::Move{key, corner, travels,
                                                      resized ? std::optional(place.box.size()) : std::nullopt}});
        now = place.box.movedTo(corner);
    };
    if (change.kind == Kind::Appears || change.kind == Kind::Vanishes)
        script.push_back({frame, ScriptStep::SetActive{key, change.kind == Kind::Appears}});
    if (change.kind == Kind::Vanishes) return;
    // Its path does not start where it was if it is new, or has come across a seam.
    moveTo(place.from, false);
    moveTo(place.box.position(), true);
}

/// Puts an object where its first change needs it, and returns that place as a script has it.
Box startAt(LevelObject& object, const GameMotion::Change& change, bool onFirstFrame)
{
    const ScriptedPlace place = ScriptedPlace::of(object, change);
    const Box start = onFirstFrame ? place.box : place.box.movedTo(place.from);
    object.active = onFirstFrame;
    object.box = start;
    object.setShape(object.trueShape, {start.position(), object.pose.angle});
    return start;
}

Level scriptedLevelOf(const GameMotion& motion)
{
    Level level{motion.setup};
    // In a level, only bullets have a # in their ids.
    UniqueIds ids;
    for (const GameMotion::Actor& actor : motion.actors) {
        LevelObject object{
            .id = ids.take(replaced(actor.id, "#", "-")), .type = actor.type, .box = actor.box, .active = false};
        object.setShape(actor.shape, actor.pose);
        level.add(std::move(object));
    }
    std::vector<std::optional<Box>> places(level.objects.size());
    for (std::size_t index = 0; index < motion.steps.size(); ++index) {
        const auto frame = static_cast<FrameNumber>(index);
        for (const auto& [cell, on] : motion.steps[index].switches)
            level.setup.script.push_back({frame, ScriptStep::Interact{cell, on}});
        for (const GameMotion::Change& change : motion.steps[index].changes) {
            std::optional<Box>& now = places[change.actor];
            if (!now) now = startAt(level.objects[change.actor], change, frame == 0);
            if (frame > 0) addToScript(level, frame, change, *now);
        }
    }
    return level;
}

std::vector<std::string> whatALevelLacks(const GameMotion& motion)
{
    std::vector<std::string> boxed;
    for (const GameMotion::Actor& actor : motion.actors) {
        if (actor.lostShape) boxed.push_back(actor.id);
    }
    std::vector<std::string> notes;
    if (!boxed.empty()) {
        notes.push_back("a script cannot turn or change a shape, so " + counted(boxed.size(), "object") +
                        (boxed.size() == 1 ? " became its bounding box: " : " became their bounding boxes: ") +
                        listInQuotes(boxed));
    }
    if (motion.skipsSinglePairs) {
        notes.emplace_back("a level keeps only whole types apart, so the pieces of one body, and the pairs that the "
                           "game ignored, can be pairs in it");
    }
    if (motion.ranOutOfTypes) {
        notes.push_back("the game's masks, groups and kinds of body need more than " + counted(limits::types, "type") +
                        ", so some objects have the rules of others");
    }
    return notes;
}

}  // namespace

Result<Level> levelFromTrace(const std::filesystem::path& path, FrameRange wanted, const Progress& progress,
                             std::vector<Diagnostic>* notes)
{
    constexpr std::size_t mostMoves = 1'000'000;
    TraceReader reader(path);
    const Result<GameMotion> motion = readMotion(reader, wanted, mostMoves, progress);
    if (!motion) return motion.error();
    if (motion->cutShort || motion->actors.size() > limits::objects) {
        return Diagnostic{path.string(),
                          {},
                          "that range has more moves than the limit of " + grouped(mostMoves) +
                              " for a level; frames " + std::to_string(motion->frames.first) + " to " +
                              std::to_string(motion->frames.last) + " fit"};
    }
    if (notes != nullptr) {
        for (std::string& lack : whatALevelLacks(*motion)) notes->push_back({path.string(), {}, std::move(lack)});
    }
    return scriptedLevelOf(*motion);
}

}  // namespace broadscope
