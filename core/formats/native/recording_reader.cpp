#include "core/formats/native/recording_reader.h"

#include "core/base/text.h"
#include "core/formats/native/item_reader.h"
#include "core/formats/native/level_reader.h"
#include "core/level/edit.h"

namespace broadscope {
namespace {

Inputs readInputs(const Field& pressed, Record& step)
{
    Inputs inputs;
    for (const Field& name : pressed.items()) inputs.buttons.*Buttons::all.at(name.indexAmong(Buttons::names)) = true;
    for (const Field& number : step.itemsOf("hold")) inputs.held.push_back(ReadContext::keyNumbered(number));
    return inputs;
}

/// Throws if a recorded edit has left the level inconsistent, which the simulation could not run.
void checkEdited(const Level& level, const Field& edit)
{
    std::set<Key> weapons;
    for (const Weapon& weapon : level.setup.weapons) {
        if (level.find(weapon.key) != nullptr || !weapons.insert(weapon.key).second)
            edit.fail("gives two items the number " + std::to_string(indexOf(weapon.key)));
    }
    for (const LevelObject& object : level.objects) {
        if (indexOf(object.type) >= level.setup.types.size()) edit.fail("removes the type of " + inQuotes(object.id));
    }
    if (level.slotCount() > limits::objects)
        edit.fail("takes the level past the limit of " + counted(limits::objects, "object"));
}

/// Reads a recorded edit. It applies each part to `context.level` as it goes, because later parts refer to earlier
/// ones.
Edit readEdit(const Field& field, ReadContext& context)
{
    Level& level = context.level;
    std::optional<Record> setup;
    if (const auto members = field.find("setup")) {
        level.setup = {};
        readSetupBeforeObjects(setup.emplace(*members), context);
    }
    Edit edit;
    std::vector<std::pair<Key, Field>> targets;
    for (const Field& number : field.itemsOf("remove")) edit.remove(ReadContext::keyNumbered(number));
    for (const Field& item : field.itemsOf("put")) {
        LevelObject object;
        if (const auto target = readObject(item, object, context)) targets.emplace_back(object.key, *target);
        edit.put(object);
    }
    const auto make = [&level](Edit copy) { swapInto(level, copy); };
    make(edit);
    for (const auto& [key, target] : targets) edit.objects[key].value().behaviour.target = context.objectNamed(target);
    if (!targets.empty()) make(edit);
    if (setup) {
        readSetupAfterObjects(*setup, context);
        edit.setup = level.setup;
    }
    for (const Field& cell : field.itemsOf("insist")) edit.forcedCells.push_back(context.cellNamed(cell));
    checkEdited(level, field);
    return edit;
}

}  // namespace

bool isRecordedStep(const Field& step)
{
    return step.find("after").has_value();
}

void readRecording(const std::vector<Field>& script, LoadedLevel& loaded, int version)
{
    if (std::ranges::none_of(script, isRecordedStep)) return;
    LoadedLevel edited{loaded.level};
    ReadContext context(edited, version);
    context.inRecording = true;
    context.typesAreListed = true;
    Recording& recording = loaded.level.recording;
    for (const Field& field : script) {
        if (!isRecordedStep(field)) continue;
        Record record(field);
        RecordedStep step{record["after"].integer(recording.empty() ? 0 : recording.back().after, 1'000'000'000'000)};
        if (const auto pressed = record.find("press")) {
            step.action = readInputs(*pressed, record);
        } else if (const auto number = record.find("place")) {
            step.action = RecordedStep::Place{ReadContext::keyNumbered(*number), record["to"].point()};
        } else if (const auto edit = record.find("edit")) {
            step.action = std::make_shared<const Edit>(readEdit(*edit, context));
        } else if (const auto retest = record.find("retest"); retest && retest->flag()) {
            step.action = RecordedStep::Retest{};
        } else {
            field.fail(R"(a recorded step must have one of "press", "place", "edit" and "retest")");
        }
        record.keepUnknownKeys(step.extras, context.unknown);
        recording.push_back(std::move(step));
    }
    loaded.notes.insert(loaded.notes.end(), edited.notes.begin(), edited.notes.end());
}

}  // namespace broadscope
