#include "core/capture/engine_records.h"

#include "core/base/limits.h"

namespace broadscope {
namespace {

std::optional<std::string> errorIf(bool wrong, const char* message)
{
    return wrong ? std::optional<std::string>(message) : std::nullopt;
}

int countOf(std::initializer_list<bool> conditions)
{
    return static_cast<int>(std::ranges::count(conditions, true));
}

}  // namespace

std::optional<std::string> errorIn(const EngineRules& rules)
{
    if (!(rules.margin >= 0 && rules.margin <= limits::coordinate)) return "margin must be from 0 to 10,000,000";
    if (rules.lag > EngineRules::longestLag) return "lag must be from 0 to " + std::to_string(EngineRules::longestLag);
    return errorIf(rules.layers.size() > 64, "layers may name at most 64 bits");
}

std::optional<std::string> errorIn(const ObjectRecord& object)
{
    if (object.id.empty()) return R"("id" is missing)";
    if (object.keys.body == BodyWord::Sensor)
        return R"("body" is static, kinematic or dynamic; for a sensor, write "sensor": true)";
    return errorIf(object.keys.angle && object.keys.radians, R"(an object has an "angle" or "radians", not both)");
}

std::optional<std::string> errorIn(const ContactRecord& contact)
{
    if (contact.pair.first.empty() || contact.pair.second.empty()) return R"(a contact must have a "pair")";
    return errorIf(!contact.at.empty() && contact.at.size() != 2,
                   R"(a contact's "at" must have a place for each of the two)");
}

std::optional<std::string> errorIn(const EventRecord& event)
{
    return errorIf(event.begin.has_value() == event.end.has_value(), R"(an event must have one of "begin" and "end")");
}

std::optional<std::string> errorIn(const QueryRecord& query)
{
    if (countOf({query.ray.has_value(), query.box.has_value(), static_cast<bool>(query.shape)}) != 1)
        return R"(a query must have one of "ray", "box" and "shape")";
    return errorIf(query.hit && (query.hits || !query.ray), R"("hit" is for a ray's nearest hit, in place of "hits")");
}

std::optional<std::string> errorIn(const MarkRecord& mark)
{
    return errorIf(countOf({mark.line.has_value(), mark.box.has_value(), static_cast<bool>(mark.shape)}) > 1,
                   R"(a mark may have only one of "line", "box" and "shape")");
}

GameObject changedBy(GameObject object, const ObjectRecord& change)
{
    // These two tell of one step only.
    object.jumped = false;
    object.from.reset();
    if (change.keys.angle) object.radians.reset();
    if (change.keys.radians) object.angle.reset();
    forEachKey<GameObject>([&](std::size_t place, std::string_view /*name*/, auto member) {
        if (change.given[place]) object.*member = change.keys.*member;
    });
    return object;
}

ObjectRecord changeBetween(std::string id, const GameObject& before, const GameObject& after)
{
    const GameObject kept = changedBy(before, {});
    ObjectRecord change{std::move(id)};
    forEachKey<GameObject>([&](std::size_t place, std::string_view /*name*/, auto member) {
        change.given[place] = !(kept.*member == after.*member);
        if (change.given[place]) change.keys.*member = after.*member;
    });
    return change;
}

}  // namespace broadscope
