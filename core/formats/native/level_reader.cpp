#include "core/formats/native/level_reader.h"

#include "core/base/text.h"
#include "core/formats/matrices/unity_matrix.h"
#include "core/formats/native/item_reader.h"
#include "core/formats/native/level_format.h"
#include "core/formats/native/map_link_io.h"
#include "core/formats/native/recording_reader.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Checks that the file is a level that can be read, and returns its version.
int readVersion(Record& root)
{
    const auto format = root.field().isObject() ? root.find("format") : std::nullopt;
    if (!format) {
        root.field().fail(
            R"(is not a Broadscope level, which has "format": "broadscope-level", nor a trace, a Tiled map, an LDtk project or a Godot scene)");
    }
    if (format->text() != levelFormatName)
        format->fail(fmt::format("is {}; a level has {}", inQuotes(format->text()), inQuotes(levelFormatName)));
    const Field version = root["version"];
    if (version.integer(1, 1'000'000) > levelFormatVersion) {
        version.fail(fmt::format("is {}, from a newer Broadscope; this one reads up to version {}", version.json(),
                                 levelFormatVersion));
    }
    return static_cast<int>(version.integer(1, levelFormatVersion));
}

void readWorld(const Field& field, ReadContext& context)
{
    Setup& setup = context.level.setup;
    Record record(field);
    record.readChoice("edges", setup.space.edges);
    if (const auto bounds = record.find("bounds")) {
        setup.space.bounds = bounds->box();
        if (setup.space.bounds.width < 1 || setup.space.bounds.height < 1) {
            bounds->fail("is " + bounds->json() + "; a world must be at least 1 pixel wide and high");
        }
    }
    record.read("gravity", setup.gravity);
    if (context.version < 2) {
        context.unknown.warnOfNewerKeys(field, worldKeysOfVersion2);
    } else {
        record.read("pits", setup.pits);
        for (const Field& exit : record.itemsOf("exits"))
            setup.exits.push_back({exit["box"].box(), exit["level"].name(), exit["shift"].point()});
        for (const Field& layer : record.itemsOf("hiddenLayers")) setup.hiddenLayers.insert(layer.text());
        record.read("testBudget", setup.testBudget, 1);
    }
    record.keepUnknownKeys(setup.extras, context.unknown, "world");
}

void readType(const Field& field, ReadContext& context)
{
    Setup& setup = context.level.setup;
    Record record(field);
    const Field name = record["name"];
    if (setup.findType(name.name())) name.fail(inQuotes(name.text()) + " is already the name of another type");
    if (setup.types.size() == limits::types) field.fail("is one type more than the limit of " + grouped(limits::types));
    TypeDef type{.name = name.text()};
    record.read("swept", type.swept);
    if (const auto colour = record.find("colour")) {
        type.colour = Colour::fromText(colour->text());
        if (!type.colour) colour->fail("is " + inQuotes(colour->text()) + "; it must look like \"#56b4e9\"");
    }
    record.read("hidden", type.hidden);
    record.read("locked", type.locked);
    if (const auto layer = record.find("layer"))
        type.layer = static_cast<std::uint8_t>(layer->integer(0, UnityMatrix::layers - 1));
    if (context.version < 2) {
        context.unknown.warnOfNewerKeys(field, typeKeysOfVersion2);
    } else if (const auto role = record.find("role")) {
        type.role = role->choice<TypeRole>();
    }
    record.keepUnknownKeys(type.extras, context.unknown);
    setup.types.push_back(std::move(type));
}

void readBroadPhase(const Field& field, ReadContext& context)
{
    Setup& setup = context.level.setup;
    Record record(field);
    record.readChoice("strategy", setup.broadPhase.strategy);
    record.read("cellSize", setup.broadPhase.cellSize, limits::smallestNode);
    record.readChoice("pcl", setup.broadPhase.pcl);
    record.read("threads", setup.broadPhase.threads, 1, limits::threads);
    if (const auto switches = record.find("filters")) {
        Record filters(*switches);
        filters.read("active", setup.broadPhase.filters.active);
        filters.read("activeFirst", setup.broadPhase.filters.activeFirst);
        filters.read("moving", setup.broadPhase.filters.moving);
        filters.read("matrix", setup.broadPhase.filters.matrix);
        filters.keepUnknownKeys(setup.extras, context.unknown, "filters");
    }
    record.keepUnknownKeys(setup.extras, context.unknown, "broadphase");
}

void readReaction(const Field& field, ReadContext& context)
{
    Record record(field);
    bool swapped = false;
    const TypePair cell = context.cellNamed(record["between"], &swapped);
    Reaction reaction{.kind = record["do"].choice<ReactionKind>()};
    record.read("respawn", reaction.respawn, 0);
    record.keepUnknownKeys(reaction.extras, context.unknown);
    if (!context.level.setup.reactions.emplace(cell, swapped ? reaction.mirrored() : reaction).second) {
        field.fail("these two types already have a reaction");
    }
}

void readScriptStep(const Field& field, ReadContext& context)
{
    Record record(field);
    ScriptStep step{.frame = record["frame"].integer(0, 1'000'000'000'000)};
    int actions = 0;
    const auto action = [&](std::string_view key) {
        const auto member = record.find(key);
        if (member) ++actions;
        return member;
    };
    if (const auto id = action("activate")) step.action = ScriptStep::SetActive{context.objectNamed(*id), true};
    if (const auto id = action("deactivate")) step.action = ScriptStep::SetActive{context.objectNamed(*id), false};
    if (const auto id = action("move")) {
        ScriptStep::Move move{context.objectNamed(*id), record["to"].point()};
        record.read("travel", move.travels);
        if (const auto size = record.find("size")) {
            const LevelObject* object = context.level.find(move.object);
            if (!context.inRecording && object != nullptr && object->trueShape)
                size->fail(inQuotes(object->id) + " has a shape, and only a plain box can be resized");
            move.size = size->size();
        }
        step.action = move;
    }
    if (const auto types = action("interact")) {
        ScriptStep::Interact interact{context.cellNamed(*types)};
        record.read("on", interact.on);
        step.action = interact;
    }
    if (actions != 1) field.fail(R"(a step must have exactly one of "activate", "deactivate", "move" and "interact")");
    record.keepUnknownKeys(step.extras, context.unknown);
    context.level.setup.script.push_back(std::move(step));
}

}  // namespace

void readSetupBeforeObjects(Record& record, ReadContext& context)
{
    if (const auto world = record.find("world")) readWorld(*world, context);
    if (const auto view = record.find("view")) context.level.setup.view = view->box();
    if (const auto broadPhase = record.find("broadphase")) readBroadPhase(*broadPhase, context);
    if (const auto link = record.find("import"))
        context.level.setup.link = readMapLink(*link, context.level.setup.extras, context.unknown, context.version);
    if (const auto matrix = record.find("unityMatrix")) {
        if (!UnityMatrix::fromText(matrix->text())) matrix->fail("must be 256 hexadecimal digits");
        context.level.setup.unityMatrix = matrix->text();
    }
    if (const auto types = record.find("types")) {
        context.typesAreListed = true;
        for (const Field& type : types->items()) readType(type, context);
    }
}

void readSetupAfterObjects(Record& record, ReadContext& context)
{
    Setup& setup = context.level.setup;
    readWeapons(record, context);
    if (const auto followed = record.find("viewFollows")) setup.viewFollows = context.objectNamed(*followed);
    for (const Field& cell : record.itemsOf("interactions")) setup.matrix.set(context.cellNamed(cell), true);
    for (const Field& reaction : record.itemsOf("reactions")) readReaction(reaction, context);
    for (const Field& step : record.itemsOf("script")) {
        if (context.inRecording || !isRecordedStep(step)) readScriptStep(step, context);
    }
    for (const Field& fault : record.itemsOf("faults")) setup.faults.insert(fault.choice<FaultKind>());
    record.keepUnknownKeys(setup.extras, context.unknown);
}

LoadedLevel readNativeLevel(const Field& root)
{
    Record record(root);
    const int version = readVersion(record);
    LoadedLevel loaded;
    ReadContext context(loaded, version);
    readSetupBeforeObjects(record, context);
    readObjects(record, context);
    readSetupAfterObjects(record, context);
    readRecording(root.itemsOf("script"), loaded, version);
    return loaded;
}

}  // namespace broadscope
