#include "core/course/lesson_parts.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/course/known_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace broadscope {
namespace {

constexpr std::int64_t largestCount = 2'000'000'000;

TypeId typeCalled(const Field& place, std::string_view name, const Level& level)
{
    if (const auto type = level.setup.findType(name)) return *type;
    std::vector<std::string_view> known;
    known.reserve(level.setup.types.size());
    for (const TypeDef& type : level.setup.types) known.emplace_back(type.name);
    place.fail("the level has no type " + inQuotes(name) + suggestion(name, known));
}

TypePair cellCalled(const Field& field, const Level& level)
{
    const std::vector<Field> names = field.items(2, "[type, type]");
    return {typeCalled(names[0], names[0].name(), level), typeCalled(names[1], names[1].name(), level)};
}

Key itemCalled(const Field& id, const Level& level)
{
    std::vector<std::string_view> known;
    for (const Weapon& weapon : level.setup.weapons) {
        if (weapon.id == id.name()) return weapon.key;
        known.emplace_back(weapon.id);
    }
    for (const LevelObject& object : level.objects) {
        if (object.id == id.name()) return object.key;
        known.emplace_back(object.id);
    }
    id.fail("the level has no object or weapon " + inQuotes(id.name()) + suggestion(id.name(), known));
}

template <typename Enum>
Enum keyAs(const Field& value, std::string_view key, std::string_view what)
{
    if (const auto known = fromName<Enum>(key)) return *known;
    value.fail(fmt::format("there is no {} called {}{}", what, inQuotes(key), suggestionOrList(key, namesOf(Enum{}))));
}

std::vector<std::pair<std::string_view, Field>> membersAt(const Field& record, std::string_view key)
{
    const std::optional<Field> member = record.find(key);
    return member ? member->members() : std::vector<std::pair<std::string_view, Field>>();
}

void readFilterOverrides(const Field& field, SettingOverrides& switches)
{
    allowOnly(field, {"active", "activeFirst", "moving", "matrix"});
    for (const auto& [name, filter] : {std::pair{"active", &Filters::active},
                                       {"activeFirst", &Filters::activeFirst},
                                       {"moving", &Filters::moving},
                                       {"matrix", &Filters::matrix}}) {
        if (const auto on = field.find(name)) switches.filters.emplace_back(filter, on->flag());
    }
}

void readWeaponOverrides(const Field& field, const Level& level, SettingOverrides& switches)
{
    allowOnly(field, {"capacity", "whenFull", "pooled"});
    const auto weapons = static_cast<std::int64_t>(level.setup.weapons.size());
    if (weapons == 0) field.fail("the level has no weapon");
    if (const auto capacity = field.find("capacity"))
        switches.capacity = static_cast<std::uint32_t>(capacity->integer(1, std::int64_t{limits::objects} / weapons));
    switches.whenFull = choiceAt<WhenFull>(field, "whenFull");
    if (const auto pooled = field.find("pooled")) switches.pooled = pooled->flag();
}

Goal::Range readRange(std::string_view name, const Field& field)
{
    Goal::Range range{keyAs<LessonCounter>(field, name, "counter")};
    if (!field.isObject() || field.members().empty())
        field.fail(R"(must be a range, such as {"atLeast": 1, "atMost": 9})");
    allowOnly(field, {"atLeast", "atMost"});
    if (const auto least = field.find("atLeast")) range.least = static_cast<Count>(least->integer(0, largestCount));
    if (const auto most = field.find("atMost")) range.most = static_cast<Count>(most->integer(0, largestCount));
    if (range.least > range.most) field.fail("atLeast is more than atMost, so the step could never be done");
    return range;
}

Budget readBudget(const Field& field, const Level& level)
{
    allowOnly(field, {"tests", "frames", "needed"});
    Budget budget{static_cast<Count>(field["tests"].integer(0, largestCount))};
    if (const auto frames = field.find("frames")) budget.frames = frames->integer(1, 3600);
    for (const Field& cell : field.itemsOf("needed")) budget.needed.push_back(cellCalled(cell, level));
    return budget;
}

}  // namespace

void allowOnly(const Field& record, std::initializer_list<std::string_view> keys)
{
    for (const auto& [key, value] : record.members()) {
        if (std::ranges::find(keys, key) == keys.end())
            value.fail(fmt::format("the key {} is not known here{}", inQuotes(key),
                                   suggestionOrList(key, {keys.begin(), keys.end()})));
    }
}

std::vector<Field> oneOrMany(const Field& record, std::string_view key)
{
    const std::optional<Field> member = record.find(key);
    return member && !member->isList() ? std::vector{*member} : record.itemsOf(key);
}

std::vector<Key> readItems(const Field& record, std::string_view key, const Level& level)
{
    std::set<Key> keys;
    for (const Field& id : oneOrMany(record, key)) keys.insert(itemCalled(id, level));
    return {keys.begin(), keys.end()};
}

ScatterGroup readScatterGroup(const Field& field, const Level& level)
{
    allowOnly(field, {"type", "count", "size", "upTo", "speed", "area", "active"});
    ScatterGroup group{.type = typeCalled(field["type"], field["type"].name(), level),
                       .count = static_cast<std::size_t>(field["count"].integer(0, limits::objects)),
                       .area = level.setup.space.bounds};
    if (const auto size = field.find("size")) group.size = size->size();
    if (const auto upTo = field.find("upTo")) group.upTo = upTo->size();
    if (const auto speed = field.find("speed")) group.speed = speed->numberFrom(0);
    if (const auto area = field.find("area")) group.area = area->box();
    if (const auto active = field.find("active")) group.active = active->flag();
    return group;
}

SettingOverrides readOverrides(const Field& field, const Level& level)
{
    allowOnly(field, {"strategy", "pcl", "cellSize", "filters", "faults", "interact", "ignore", "swept", "weapons"});
    SettingOverrides switches{choiceAt<Strategy>(field, "strategy"), choiceAt<PclRung>(field, "pcl")};
    if (const auto size = field.find("cellSize")) switches.cellSize = size->numberFrom(limits::smallestNode);
    if (const auto filters = field.find("filters")) readFilterOverrides(*filters, switches);
    if (const auto weapons = field.find("weapons")) readWeaponOverrides(*weapons, level, switches);
    for (const auto& [name, on] : membersAt(field, "faults"))
        switches.faults[keyAs<FaultKind>(on, name, "fault")] = on.flag();
    for (const auto& [name, on] : membersAt(field, "swept"))
        switches.swept[level.setup[typeCalled(on, name, level)].name] = on.flag();
    for (const bool on : {true, false}) {
        for (const Field& names : field.itemsOf(on ? "interact" : "ignore")) {
            const TypePair cell = cellCalled(names, level);
            switches.cells.push_back({level.setup[cell.first()].name, level.setup[cell.second()].name, on});
        }
    }
    return switches;
}

HighlightTarget readHighlightTarget(const Field& field, const Level& level)
{
    if (!field.isObject()) {
        const auto control = field.choice<Control>();
        const bool needsWeapon =
            control == Control::Capacity || control == Control::WhenFull || control == Control::Pooled;
        if (needsWeapon && level.setup.weapons.empty()) field.fail("the level has no weapon");
        return control;
    }
    allowOnly(field, {"fault", "object", "swept"});
    if (const auto type = field.find("swept")) return typeCalled(*type, type->name(), level);
    if (const auto fault = choiceAt<FaultKind>(field, "fault")) return *fault;
    return itemCalled(field["object"], level);
}

Goal readGoal(const Field& field, const Level& level)
{
    allowOnly(field, {"set", "changed", "selected", "walked", "opened", "budget", "winner", "named", "counters",
                      "found", "played"});
    Goal goal{.changed = readItems(field, "changed", level),
              .selected = readItems(field, "selected", level),
              .walked = choiceAt<Moment>(field, "walked"),
              .opened = choiceAt<FindingKind>(field, "opened"),
              .found = choiceAt<FindingKind>(field, "found")};
    if (const auto set = field.find("set")) goal.set = readOverrides(*set, level);
    if (const auto budget = field.find("budget")) goal.budget = readBudget(*budget, level);
    if (const auto winner = field.find("winner")) goal.winner = winner->flag();
    if (const auto named = field.find("named")) goal.named = named->flag();
    if (const auto played = field.find("played")) goal.played = played->integer(0, largestCount);
    for (const auto& [name, range] : membersAt(field, "counters")) goal.counters.push_back(readRange(name, range));

    if (std::ranges::any_of(goal.changed, [&](Key key) { return level.find(key) == nullptr; }))
        field["changed"].fail("takes objects; for a weapon, use \"set\" or \"counters\"");
    if (!goal.needsNoEdit() && !goal.set && goal.changed.empty() && !goal.budget && !goal.winner &&
        goal.counters.empty() && !goal.found)
        field.fail("asks nothing of the learner");
    return goal;
}

}  // namespace broadscope
