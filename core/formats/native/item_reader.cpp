#include "core/formats/native/item_reader.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/native/level_format.h"
#include "core/formats/native/shape_io.h"
#include "core/level/unique_ids.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// A reference by name, which is resolved after everything that it could name has been read.
struct Deferred {
    std::size_t index = 0;
    Field names;
};

std::string overObjectLimit(std::size_t count)
{
    return fmt::format("makes {} objects and pool slots; the limit is {}", grouped(count), grouped(limits::objects));
}

void readShare(Record& record, std::string_view key, float& share)
{
    record.read(key, share, 0);
    if (share > 1) record.field()[key].failExpecting("a share from 0 to 1");
}

void readTuning(Record& record, PlayerTuning& tuning)
{
    record.read("acceleration", tuning.acceleration, 0);
    record.read("timeToTop", tuning.timeToTop, 0);
    readShare(record, "jumpRelease", tuning.jumpRelease);
    readShare(record, "airControl", tuning.airControl);
    record.read("coyoteFrames", tuning.coyoteFrames, 0, PlayerTuning::mostCoyoteFrames);
    record.read("extraJumps", tuning.extraJumps, 0, PlayerTuning::mostExtraJumps);
    record.read("fallSpeed", tuning.fallSpeed, 0);
}

/// Reads an object's behaviour. Returns the id of the object that it chases, if any.
std::optional<Field> readBehaviour(const Field& field, LevelObject& object, ReadContext& context)
{
    Behaviour& behaviour = object.behaviour;
    if (field.isText()) {
        behaviour.kind = field.choice<BehaviourKind>();
        return std::nullopt;
    }
    Record record(field);
    behaviour.kind = record["kind"].choice<BehaviourKind>();
    record.read("speed", behaviour.speed, 0);
    record.read("to", behaviour.to);
    record.read("range", behaviour.range, 0);
    record.read("jump", behaviour.jump, 0);
    if (context.version < 2) {
        context.unknown.warnOfNewerKeys(field, behaviourKeysOfVersion2);
    } else {
        for (const Field& point : record.itemsOf("via")) behaviour.via.push_back(point.point());
        readTuning(record, behaviour.tuning);
    }
    const std::optional<Field> target = record.find("target");
    record.keepUnknownKeys(object.extras, context.unknown, "behaviour");
    return target;
}

Source readSource(const Field& field, Extras& extras, ReadContext& context)
{
    constexpr std::int64_t most = std::int64_t{1} << 53U;
    Record record(field);
    Source source{record["layer"].text(), {}};
    if (const auto object = record.find("object")) {
        if (object->isText()) {
            source.item = object->text();
        } else {
            source.item = object->integer(-most, most);
        }
    } else if (const auto cell = record.find("cell")) {
        const std::vector<Field> parts = cell->items(2, "[column, row]");
        source.item = Source::Cell{parts[0].integer(-most, most), parts[1].integer(-most, most)};
    }
    if (const auto properties = record.find("properties")) {
        json::Record members;
        for (const auto& [name, value] : properties->members()) members.add(name, json::Text{value.json()});
        source.properties = members.line().text;
    }
    if (const auto level = context.version < 2 ? std::nullopt : record.find("leadsTo")) {
        source.leadsTo = level->name();
        if (const auto object = record.find("arrivesAt")) source.arrivesAt = object->text();
    }
    record.keepUnknownKeys(extras, context.unknown, "source");
    return source;
}

Shape readOutline(const Field& field, bool closed)
{
    Shape shape{.closed = closed};
    for (const Field& item : field.items()) {
        const Vec2 point = shape.points.emplace_back(item.point());
        if (!Box{0, 0, 1, 1}.contains(point))
            item.fail("is outside the box; a point is given as fractions of it, from 0 to 1");
    }
    if (shape.points.size() < 2) field.fail("must have two points or more");
    return shape;
}

[[noreturn]] void refuseMissingGeometry(const Field& object)
{
    std::string hint;
    for (const auto& member : object.members()) {
        if (!suggestion(member.first, nameList("box", "shape")).empty())
            hint = fmt::format("; is {} meant to be one of them?", inQuotes(member.first));
    }
    object.fail(R"(must have a "box" or a "shape")" + hint);
}

void readBoxAndOutline(Record& record, LevelObject& object, const ReadContext& context)
{
    const Field& field = record.field();
    if (!field.find("box") && context.version >= 2) refuseMissingGeometry(field);
    if (const auto shape = field.find("shape"); shape && !field.find("box"))
        shape->fail(R"(a file with shapes must have "version": 2)");
    object.box = record["box"].box();
    if (const auto outline = record.find("outline")) object.shape = readOutline(*outline, true);
    if (const auto line = record.find("line")) {
        if (!object.shape.isBox()) line->fail("an object has an outline or a line, not both");
        object.shape = readOutline(*line, false);
    }
    if (context.version < 2) return;
    for (const std::string_view key : nameList("at", "angle", "radians", "spin")) {
        const std::optional<Field> member = record.find(key);
        if (!member || (key != "at" && member->isNumber() && member->anyNumber() == 0)) continue;
        member->fail(fmt::format(R"(needs a shape. For this box, write "at": {}, "shape": {{"rect": {}}})",
                                 json::of(object.box.centre()).text, json::of(object.box.size()).text));
    }
}

void readShapeAndPose(Record& record, const Field& shape, LevelObject& object, ReadContext& context)
{
    // A box beside a shape is only its bounds, written for scripts that read boxes.
    static_cast<void>(record.find("box"));
    for (const std::string_view key : nameList("outline", "line")) {
        if (const auto outline = record.find(key)) outline->fail("belongs to a plain box, and this object has a shape");
    }
    const shapes::Pose pose = readPose(record);
    object.setShape(readTrueShape(shape, context.unknown), pose);
    record.read("spin", object.spin, -limits::coordinate);
}

void readPool(Record& record, PoolSettings& pool, ReadContext& context)
{
    pool.type = context.typeOfItem(record["type"]);
    if (const auto size = record.find("size")) pool.size = size->size();
    record.read("capacity", pool.capacity, 1, limits::objects);
    record.readChoice("whenFull", pool.whenFull);
    record.read("lifetime", pool.lifetime, 0);
    record.read("pooled", pool.pooled);
}

void readFiring(Record& record, Weapon& weapon)
{
    record.read("at", weapon.at);
    record.read("velocity", weapon.velocity);
    record.readChoice("aim", weapon.aim);
    record.read("every", weapon.trigger.every, 0);
    record.read("cooldown", weapon.trigger.cooldown, 1);
    if (const auto shots = record.find("shots"))
        weapon.trigger.shots = static_cast<std::uint32_t>(shots->integer(0, 2'000'000'000));
    record.readChoice("pattern", weapon.pattern.kind);
    record.read("count", weapon.pattern.count, 1, Pattern::mostBullets);
    record.read("angle", weapon.pattern.angle, -limits::coordinate);
    if (const auto body = record.find("body")) {
        weapon.body = body->indexAmong(nameList("dynamic", "none")) == 0 ? BodyKind::Dynamic : BodyKind::None;
    }
}

}  // namespace

std::optional<Field> readObject(const Field& field, LevelObject& object, ReadContext& context)
{
    Record record(field);
    object.key = context.keyOf(record);
    object.id = record["id"].text();
    object.type = context.typeOfItem(record["type"]);
    if (context.version < 2) context.unknown.warnOfNewerKeys(field, objectKeysOfVersion2);
    const std::optional<Field> shape = context.version < 2 ? std::nullopt : record.find("shape");
    if (shape) readShapeAndPose(record, *shape, object, context);
    if (!shape) readBoxAndOutline(record, object, context);
    if (context.version >= 2) {
        record.read("oneWay", object.oneWay);
        if (const auto guessed = record.find("guessed")) object.guessed = guessed->choice<Guessed>();
    }
    record.read("velocity", object.velocity);
    record.read("active", object.active);
    record.readChoice("body", object.body);
    const std::optional<Field> behaviour = record.find("behaviour");
    const std::optional<Field> target = behaviour ? readBehaviour(*behaviour, object, context) : std::nullopt;
    if (const auto source = record.find("source")) object.source = readSource(*source, object.extras, context);
    record.keepUnknownKeys(object.extras, context.unknown);
    return target;
}

void readObjects(Record& root, ReadContext& context)
{
    const std::vector<Field> fields = root.itemsOf("objects");
    if (fields.size() > limits::objects) root.field()["objects"].fail(overObjectLimit(fields.size()));
    std::vector<LevelObject>& objects = context.level.objects;
    objects.reserve(fields.size());
    std::vector<Deferred> targets;
    for (const Field& field : fields) {
        if (const auto target = readObject(field, objects.emplace_back(), context))
            targets.push_back({objects.size() - 1, *target});
    }
    for (const Deferred& target : targets) objects[target.index].behaviour.target = context.objectNamed(target.names);
}

void readWeapons(Record& root, ReadContext& context)
{
    Level& level = context.level;
    std::vector<Deferred> stoppers;
    std::size_t slots = level.objects.size();
    for (const Field& field : root.itemsOf("weapons")) {
        Record record(field);
        Weapon& weapon = level.setup.weapons.emplace_back();
        weapon.key = context.keyOf(record);
        weapon.id = record["id"].text();
        if (const auto owner = record.find("owner")) weapon.owner = context.objectNamed(*owner);
        readPool(record, weapon.pool, context);
        if (context.version < 2) {
            context.unknown.warnOfNewerKeys(field, weaponKeysOfVersion2);
        } else if (const auto shape = record.find("shape")) {
            weapon.setShape(readTrueShape(*shape, context.unknown));
        }
        readFiring(record, weapon);
        if (const auto types = record.find("stopsOn")) stoppers.push_back({level.setup.weapons.size() - 1, *types});
        record.keepUnknownKeys(weapon.extras, context.unknown);
        slots += weapon.pool.capacity;
        if (slots > limits::objects) field.fail("its capacity " + overObjectLimit(slots));
    }
    for (const Deferred& stopper : stoppers) {
        for (const Field& name : stopper.names.items())
            level.setup.weapons[stopper.index].pool.stopsOn.set(context.typeNamed(name));
    }
    for (std::size_t i = 0; i < level.objects.size() && !context.inRecording; ++i) {
        const Weapon* weapon = weaponOfBulletId(level.objects[i].id, level.setup);
        if (weapon == nullptr) continue;
        root.field()["objects"].items()[i]["id"].fail("ids of this form are reserved for the bullets of the weapon " +
                                                      inQuotes(weapon->id));
    }
}

}  // namespace broadscope
