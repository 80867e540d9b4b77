#include "core/formats/native/recording_writer.h"

#include "core/level/edits/arrange.h"

namespace broadscope {
namespace {

ItemNumbers numberItems(const Level& level)
{
    ItemNumbers numbers;
    const auto number = [&](Key key) { numbers.try_emplace(key, numbers.size()); };
    for (const LevelObject& object : level.objects) number(object.key);
    for (const Weapon& weapon : level.setup.weapons) number(weapon.key);
    // Items added during the run are numbered in key order, which is the order in which an edit adds them.
    std::set<Key> later;
    for (const RecordedStep& step : level.recording) {
        if (const auto* inputs = std::get_if<Inputs>(&step.action))
            later.insert(inputs->held.begin(), inputs->held.end());
        if (const auto* place = std::get_if<RecordedStep::Place>(&step.action)) later.insert(place->object);
        const auto* edit = std::get_if<std::shared_ptr<const Edit>>(&step.action);
        if (edit == nullptr) continue;
        for (const auto& change : (*edit)->objects) later.insert(change.first);
        for (const Weapon& weapon : (*edit)->setup ? std::span((*edit)->setup->weapons) : std::span<const Weapon>())
            later.insert(weapon.key);
    }
    for (const Key key : later) number(key);
    return numbers;
}

struct StepWriter {
    json::Record& record;
    Level& edited;
    const ItemNumbers& numbers;
    int version;

    void addUnlessEmpty(json::Record& to, std::string_view key, const std::vector<json::Text>& items) const
    {
        if (!items.empty()) to.add(key, json::list(items));
    }

    void operator()(const Inputs& inputs) const
    {
        std::vector<json::Text> pressed;
        for (std::size_t i = 0; i < Buttons::all.size(); ++i) {
            if (inputs.buttons.*Buttons::all[i]) pressed.push_back(json::of(Buttons::names[i]));
        }
        std::vector<json::Text> held;
        held.reserve(inputs.held.size());
        for (const Key key : inputs.held) held.push_back(json::of(numbers.at(key)));
        addUnlessEmpty(record.add("press", json::list(pressed)), "hold", held);
    }

    void operator()(const RecordedStep::Place& place) const
    {
        record.add("place", numbers.at(place.object)).add("to", withinLimits(place.to));
    }
    void operator()(RecordedStep::Retest /*step*/) const { record.add("retest", true); }

    void operator()(const std::shared_ptr<const Edit>& edit) const
    {
        Edit made = *edit;
        swapInto(edited, made);
        std::vector<json::Text> put;
        std::vector<json::Text> removed;
        std::vector<json::Text> insisted;
        for (const auto& [key, object] : edit->objects) {
            (object ? put : removed)
                .push_back(object ? writeRecordedObject(edited, *object, numbers, version) : json::of(numbers.at(key)));
        }
        for (const TypePair cell : edit->forcedCells) {
            if (indexOf(cell.second()) >= edited.setup.types.size()) continue;
            insisted.push_back(
                json::list({json::of(edited.setup[cell.first()].name), json::of(edited.setup[cell.second()].name)}));
        }
        json::Record parts;
        addUnlessEmpty(parts, "put", put);
        addUnlessEmpty(parts, "remove", removed);
        addUnlessEmpty(parts, "insist", insisted);
        if (edit->setup) parts.add("setup", writeRecordedSetup(edited, numbers, version));
        record.add("edit", parts.line());
    }
};

}  // namespace

std::vector<json::Text> writeRecording(const Level& level, int version)
{
    std::vector<json::Text> lines;
    if (level.recording.empty()) return lines;
    const ItemNumbers numbers = numberItems(level);
    Level edited{level.setup, level.objects};
    for (const RecordedStep& step : level.recording) {
        json::Record record;
        std::visit(StepWriter{record.add("after", step.after), edited, numbers, version}, step.action);
        for (const Extra& extra : step.extras) record.add(extra.key, json::Text{extra.json});
        lines.push_back(record.line());
    }
    return lines;
}

}  // namespace broadscope
