#include "core/formats/native/level_writer.h"

#include "core/formats/json/json_text.h"
#include "core/formats/native/level_format.h"
#include "core/formats/native/map_link_io.h"
#include "core/formats/native/recording_writer.h"
#include "core/formats/native/shape_io.h"
#include "core/level/edit.h"

namespace broadscope {
namespace {

json::Record& withExtras(json::Record& record, const Extras& extras, std::string_view within = {})
{
    for (const Extra& extra : extras) {
        if (extra.within == within) record.add(extra.key, json::Text{extra.json});
    }
    return record;
}

json::Text itemText(const EdgeExit& exit)
{
    return json::Record().add("box", exit.area).add("level", exit.level).add("shift", exit.shift).line();
}

template <typename Item>
json::Text itemText(const Item& item)
{
    return json::of(item);
}

template <typename Items>
json::Text inOneLine(const Items& items)
{
    std::vector<json::Text> texts;
    texts.reserve(items.size());
    for (const auto& item : items) texts.push_back(itemText(item));
    return json::list(texts);
}

void addTuning(json::Record& record, const PlayerTuning& tuning)
{
    const PlayerTuning usual;
    record.addUnless(usual.acceleration, "acceleration", tuning.acceleration)
        .addUnless(usual.timeToTop, "timeToTop", tuning.timeToTop)
        .addUnless(usual.jumpRelease, "jumpRelease", tuning.jumpRelease)
        .addUnless(usual.airControl, "airControl", tuning.airControl)
        .addUnless(usual.coyoteFrames, "coyoteFrames", tuning.coyoteFrames)
        .addUnless(usual.extraJumps, "extraJumps", tuning.extraJumps)
        .addUnless(usual.fallSpeed, "fallSpeed", tuning.fallSpeed);
}

class LevelWriter {
public:
    LevelWriter(const Level& level, int version, const ItemNumbers* numbers)
        : m_level(level), m_setup(level.setup), m_version(version), m_numbers(numbers)
    {}

    [[nodiscard]] std::string file() const
    {
        json::Record root;
        root.add("format", levelFormatName).add("version", m_version);
        addRules(root);
        root.add("objects", each(m_level.objects));
        addRest(root, writeRecording(m_level, m_version));
        return root.file();
    }

    [[nodiscard]] json::Text setup() const
    {
        json::Record record;
        addRules(record);
        addRest(record, {});
        return record.line();
    }

    template <typename Item>
    [[nodiscard]] json::Text numbered(const Item& item) const
    {
        json::Text text = line(item);
        if (m_numbers != nullptr) text.text.insert(1, "\"number\": " + std::to_string(m_numbers->at(item.key)) + ", ");
        return text;
    }

private:
    /// Adds an item's unknown keys. One that was kept from a version 1 file is renamed if version 2 gives its name a
    /// meaning, so that it still has no effect.
    [[nodiscard]] json::Text withItemExtras(json::Record& record, Extras extras,
                                            std::span<const std::string_view> newerKeys,
                                            std::string_view within = {}) const
    {
        for (Extra& extra : extras) {
            if (m_version < 2 || extra.within != within || std::ranges::find(newerKeys, extra.key) == newerKeys.end())
                continue;
            std::string key = extra.key;
            while (std::ranges::find(extras, key, &Extra::key) != extras.end()) key += " (version 1)";
            extra.key = std::move(key);
        }
        return withExtras(record, extras, within).line();
    }

    void addRules(json::Record& record) const
    {
        record.add("world", world());
        if (m_setup.view) record.add("view", *m_setup.view);
        addReference(record, "viewFollows", m_setup.viewFollows);
        record.add("types", each(m_setup.types)).add("interactions", interactions());
        if (!m_setup.reactions.empty()) record.add("reactions", each(m_setup.reactions));
        record.add("broadphase", broadPhase()).addUnless(std::string(), "unityMatrix", m_setup.unityMatrix);
        if (!m_setup.link) return;
        json::Record link = mapLinkRecord(*m_setup.link);
        record.add("import", withItemExtras(link, m_setup.extras, importKeysOfVersion2, "import"));
    }

    void addRest(json::Record& record, const std::vector<json::Text>& recording) const
    {
        std::vector<json::Text> weapons;
        for (const Weapon& weapon : m_setup.weapons) weapons.push_back(numbered(weapon));
        if (!weapons.empty()) record.add("weapons", listOf(weapons));
        std::vector<json::Text> script;
        for (const ScriptStep& step : m_setup.script) {
            if (!step.object() || m_level.find(*step.object()) != nullptr) script.push_back(line(step));
        }
        script.insert(script.end(), recording.begin(), recording.end());
        if (!script.empty()) record.add("script", listOf(script));
        std::vector<json::Text> faults;
        for (const FaultKind fault : m_setup.faults) faults.push_back(json::of(nameOf(fault)));
        if (!faults.empty()) record.add("faults", json::list(faults));
        withExtras(record, m_setup.extras);
    }

    /// Returns a list with one item a line, or on a single line when writing a recorded edit.
    [[nodiscard]] json::Text listOf(const std::vector<json::Text>& lines) const
    {
        return m_numbers != nullptr ? json::list(lines) : json::tallList(lines);
    }

    template <typename Items>
    [[nodiscard]] json::Text each(const Items& items) const
    {
        std::vector<json::Text> lines;
        lines.reserve(items.size());
        for (const auto& item : items) lines.push_back(line(item));
        return listOf(lines);
    }

    void addReference(json::Record& record, std::string_view key, std::optional<Key> object) const
    {
        if (const LevelObject* found = object ? m_level.find(*object) : nullptr) record.add(key, found->id);
    }

    [[nodiscard]] json::Text names(TypePair cell) const
    {
        return json::list({json::of(m_setup[cell.first()].name), json::of(m_setup[cell.second()].name)});
    }

    [[nodiscard]] json::Text world() const
    {
        json::Record record;
        record.add("bounds", m_setup.space.bounds)
            .add("edges", nameOf(m_setup.space.edges))
            .add("gravity", m_setup.gravity);
        record.addUnless(false, "pits", m_setup.pits)
            .addUnless(Setup::usualTestBudget, "testBudget", m_setup.testBudget);
        if (!m_setup.exits.empty()) record.add("exits", inOneLine(m_setup.exits));
        if (!m_setup.hiddenLayers.empty()) record.add("hiddenLayers", inOneLine(m_setup.hiddenLayers));
        return withItemExtras(record, m_setup.extras, worldKeysOfVersion2, "world");
    }

    [[nodiscard]] json::Text interactions() const
    {
        std::vector<json::Text> lines;
        forEachCell(m_setup.types.size(), [&](TypePair cell) {
            if (m_setup.matrix.interacts(cell)) lines.push_back(names(cell));
        });
        return listOf(lines);
    }

    [[nodiscard]] json::Text broadPhase() const
    {
        const BroadPhaseSettings& settings = m_setup.broadPhase;
        json::Record filters;
        filters.add("active", settings.filters.active).add("activeFirst", settings.filters.activeFirst);
        filters.add("moving", settings.filters.moving).add("matrix", settings.filters.matrix);
        json::Record record;
        record.add("strategy", nameOf(settings.strategy))
            .add("cellSize", settings.cellSize)
            .add("pcl", nameOf(settings.pcl))
            .addUnless(1U, "threads", settings.threads);
        record.add("filters", withExtras(filters, m_setup.extras, "filters").line());
        return withExtras(record, m_setup.extras, "broadphase").line();
    }

    [[nodiscard]] json::Text line(const TypeDef& type) const
    {
        json::Record record;
        record.add("name", type.name).addUnless(false, "swept", type.swept);
        if (type.colour) record.add("colour", type.colour->text());
        record.addUnless(false, "hidden", type.hidden).addUnless(false, "locked", type.locked);
        if (type.layer) record.add("layer", int{*type.layer});
        if (type.role) record.add("role", nameOf(*type.role));
        return withItemExtras(record, type.extras, typeKeysOfVersion2);
    }

    [[nodiscard]] json::Text line(const std::pair<const TypePair, Reaction>& entry) const
    {
        const Reaction& reaction = entry.second;
        json::Record record;
        record.add("between", names(entry.first))
            .add("do", nameOf(reaction.kind))
            .addUnless(0U, "respawn", reaction.respawn);
        return withExtras(record, reaction.extras).line();
    }

    [[nodiscard]] json::Text line(const LevelObject& object) const
    {
        json::Record record;
        record.add("id", object.id).add("type", m_setup[object.type].name).add("box", object.box);
        if (!object.shape.isBox()) record.add(object.shape.closed ? "outline" : "line", inOneLine(object.shape.points));
        if (object.trueShape) {
            record.add("at", object.pose.at).addUnless(0.0F, "angle", object.pose.angle);
            record.add("shape", writeTrueShape(object.trueShape)).addUnless(0.0F, "spin", object.spin);
        }
        record.addUnless(false, "oneWay", object.oneWay);
        record.addUnless(Vec2{}, "velocity", object.velocity).addUnless(true, "active", object.active);
        record.addUnless(nameOf(BodyKind::None), "body", nameOf(object.body));
        const bool hasExtras = std::ranges::find(object.extras, "behaviour", &Extra::within) != object.extras.end();
        if (object.behaviour != Behaviour{} || hasExtras) record.add("behaviour", behaviourOf(object));
        if (object.guessed) record.add("guessed", nameOf(*object.guessed));
        if (object.source) record.add("source", sourceOf(*object.source, object.extras));
        return withItemExtras(record, object.extras, objectKeysOfVersion2);
    }

    [[nodiscard]] json::Text behaviourOf(const LevelObject& object) const
    {
        const Behaviour usual;
        const Behaviour& behaviour = object.behaviour;
        json::Record record;
        record.add("kind", nameOf(behaviour.kind)).addUnless(usual.speed, "speed", behaviour.speed);
        record.addUnless(usual.to, "to", behaviour.to).addUnless(usual.range, "range", behaviour.range);
        record.addUnless(usual.jump, "jump", behaviour.jump);
        addReference(record, "target", behaviour.target);
        if (!behaviour.via.empty()) record.add("via", inOneLine(behaviour.via));
        addTuning(record, behaviour.tuning);
        return withItemExtras(record, object.extras, behaviourKeysOfVersion2, "behaviour");
    }

    [[nodiscard]] json::Text sourceOf(const Source& source, const Extras& extras) const
    {
        json::Record record;
        record.add("layer", source.layer);
        if (const auto* number = std::get_if<std::int64_t>(&source.item)) record.add("object", *number);
        if (const auto* id = std::get_if<std::string>(&source.item)) record.add("object", *id);
        if (const auto* cell = std::get_if<Source::Cell>(&source.item)) {
            record.add("cell", json::list({json::of(cell->column), json::of(cell->row)}));
        }
        if (!source.properties.empty()) record.add("properties", json::Text{source.properties});
        record.addUnless(std::string(), "leadsTo", source.leadsTo)
            .addUnless(std::string(), "arrivesAt", source.arrivesAt);
        return withItemExtras(record, extras, sourceKeysOfVersion2, "source");
    }

    [[nodiscard]] json::Text line(const Weapon& weapon) const
    {
        const Weapon usual;
        const PoolSettings& pool = weapon.pool;
        json::Record record;
        record.add("id", weapon.id).add("type", m_setup[pool.type].name);
        addReference(record, "owner", weapon.owner);
        record.add("at", weapon.at);
        if (weapon.shape) record.add("shape", writeTrueShape(weapon.shape));
        if (!weapon.shape) record.add("size", pool.size);
        record.add("velocity", weapon.velocity);
        record.addUnless(nameOf(usual.aim), "aim", nameOf(weapon.aim)).add("every", weapon.trigger.every);
        record.addUnless(usual.trigger.cooldown, "cooldown", weapon.trigger.cooldown);
        if (weapon.trigger.shots) record.add("shots", *weapon.trigger.shots);
        record.addUnless(nameOf(usual.pattern.kind), "pattern", nameOf(weapon.pattern.kind));
        record.addUnless(usual.pattern.count, "count", weapon.pattern.count);
        record.addUnless(usual.pattern.angle, "angle", weapon.pattern.angle);
        record.add("capacity", pool.capacity).add("whenFull", nameOf(pool.whenFull));
        record.addUnless(0U, "lifetime", pool.lifetime).addUnless(true, "pooled", pool.pooled);
        std::vector<json::Text> stopsOn;
        for (std::size_t type = 0; type < m_setup.types.size(); ++type) {
            if (pool.stopsOn.contains(typeAt(type))) stopsOn.push_back(json::of(m_setup.types[type].name));
        }
        record.add("stopsOn", json::list(stopsOn)).add("body", nameOf(weapon.body));
        return withItemExtras(record, weapon.extras, weaponKeysOfVersion2);
    }

    [[nodiscard]] json::Text line(const ScriptStep& step) const
    {
        json::Record record;
        record.add("frame", step.frame);
        if (const auto* change = std::get_if<ScriptStep::SetActive>(&step.action)) {
            addReference(record, change->active ? "activate" : "deactivate", change->object);
        }
        if (const auto* move = std::get_if<ScriptStep::Move>(&step.action)) {
            addReference(record, "move", move->object);
            record.add("to", move->to).addUnless(false, "travel", move->travels);
            const LevelObject* object = m_level.find(move->object);
            if (move->size && (object == nullptr || !object->trueShape)) record.add("size", *move->size);
        }
        if (const auto* change = std::get_if<ScriptStep::Interact>(&step.action)) {
            record.add("interact", names(change->cell)).add("on", change->on);
        }
        return withExtras(record, step.extras).line();
    }

    const Level& m_level;
    const Setup& m_setup;
    int m_version;
    const ItemNumbers* m_numbers;
};

}  // namespace

std::string writeLevel(const Level& level)
{
    return LevelWriter(level, lowestVersionFor(level), nullptr).file();
}

std::string writeLevelFor(const Level& level, const std::filesystem::path& path)
{
    if (!level.setup.link && level.recording.empty()) return writeLevel(level);
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::absolute(path, ignored).parent_path().lexically_normal();
    Level moved = level;
    changeEverySetup(moved, [&](Setup& setup) {
        if (setup.link) setup.link->file = setup.link->path().lexically_proximate(folder).generic_string();
    });
    return writeLevel(moved);
}

json::Text writeRecordedSetup(const Level& level, const ItemNumbers& numbers, int version)
{
    return LevelWriter(level, version, &numbers).setup();
}

json::Text writeRecordedObject(const Level& level, const LevelObject& object, const ItemNumbers& numbers, int version)
{
    return LevelWriter(level, version, &numbers).numbered(object);
}

}  // namespace broadscope
