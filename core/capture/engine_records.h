#pragma once

#include "core/frame/game_object.h"

#include <bitset>
#include <tuple>

/// The records that version 2 of the trace format adds, in the game's own units, and the table of their keys. Both
/// forms are read and written from that table.
namespace broadscope {

struct ObjectRecord {
    static constexpr std::size_t mostKeys = 32;

    std::string id;
    GameObject keys;
    std::bitset<mostKeys> given;  ///< By their places in the table. One that was cleared is given, and has its default.

    friend bool operator==(const ObjectRecord&, const ObjectRecord&) = default;
};

struct Segment {
    Vec2 from;
    Vec2 to;

    friend bool operator==(const Segment&, const Segment&) = default;
};

struct TestedPlace {
    Vec2 at;
    Radians radians;

    friend bool operator==(const TestedPlace&, const TestedPlace&) = default;
};

struct ContactRecord {
    NamePair pair;
    std::optional<Vec2> normal;
    std::vector<Vec2> points;
    std::optional<float> depth;
    std::optional<float> impulse;
    bool held = false;
    bool sensor = false;
    std::vector<TestedPlace> at;

    friend bool operator==(const ContactRecord&, const ContactRecord&) = default;
};

/// It has exactly one of the two.
struct EventRecord {
    std::optional<NamePair> begin;
    std::optional<NamePair> end;

    friend bool operator==(const EventRecord&, const EventRecord&) = default;
};

/// A ray's answer. Its id is empty if the ray hit nothing.
struct NearestHit {
    std::string id;

    friend bool operator==(const NearestHit&, const NearestHit&) = default;
};

struct QueryRecord {
    std::optional<Segment> ray;
    std::optional<Box> box;
    SentShape shape;
    Vec2 at;
    std::optional<float> angle;
    std::optional<Radians> radians;
    std::optional<NearestHit> hit;
    std::optional<std::vector<std::string>> hits;
    std::string name;
    std::optional<std::uint64_t> mask;
    std::vector<std::string> skip;

    friend bool operator==(const QueryRecord&, const QueryRecord&) = default;
};

struct MarkRecord {
    std::optional<Segment> line;
    std::optional<Box> box;
    SentShape shape;
    Vec2 at;
    std::optional<float> angle;
    std::optional<Radians> radians;
    std::string text;
    std::string colour;

    friend bool operator==(const MarkRecord&, const MarkRecord&) = default;
};

/// What a version 2 frame has beyond a version 1 frame. All its objects are here.
struct EngineRecord {
    bool keep = false;
    std::vector<std::string> gone;
    std::optional<float> dt;
    std::vector<ObjectRecord> objects;
    std::optional<std::vector<NamePair>> candidates;
    std::vector<ContactRecord> contacts;
    std::vector<EventRecord> events;
    std::vector<QueryRecord> queries;
    std::vector<MarkRecord> marks;

    friend bool operator==(const EngineRecord&, const EngineRecord&) = default;
};

template <typename Record, typename Value>
struct TraceKey {
    std::string_view name;
    Value Record::*member;
};

template <typename Record, typename Value>
constexpr TraceKey<Record, Value> traceKey(std::string_view name, Value Record::*member)
{
    return {name, member};
}

// In the binary form a key's code is its place in its table, counting from 1. So a table only ever grows at its end.

constexpr auto keysOf(const EngineRules* /*tag*/)
{
    using R = EngineRules;
    return std::tuple(traceKey("engine", &R::engine), traceKey("margin", &R::margin), traceKey("lag", &R::lag),
                      traceKey("never", &R::never), traceKey("events", &R::events), traceKey("expect", &R::expect),
                      traceKey("layers", &R::layers));
}

constexpr auto keysOf(const GameObject* /*tag*/)
{
    using R = GameObject;
    return std::tuple(traceKey("type", &R::type), traceKey("box", &R::box), traceKey("shape", &R::shape),
                      traceKey("at", &R::at), traceKey("angle", &R::angle), traceKey("radians", &R::radians),
                      traceKey("velocity", &R::velocity), traceKey("jumped", &R::jumped), traceKey("from", &R::from),
                      traceKey("name", &R::name), traceKey("body", &R::body), traceKey("partOf", &R::partOf),
                      traceKey("sensor", &R::sensor), traceKey("category", &R::category), traceKey("mask", &R::mask),
                      traceKey("group", &R::group), traceKey("never", &R::never), traceKey("off", &R::off),
                      traceKey("blind", &R::blind), traceKey("deaf", &R::deaf), traceKey("asleep", &R::asleep),
                      traceKey("oneWay", &R::oneWay), traceKey("partial", &R::partial), traceKey("drawn", &R::drawn),
                      traceKey("values", &R::values), traceKey("rounded", &R::rounded));
}

constexpr auto keysOf(const ContactRecord* /*tag*/)
{
    using R = ContactRecord;
    return std::tuple(traceKey("pair", &R::pair), traceKey("normal", &R::normal), traceKey("points", &R::points),
                      traceKey("depth", &R::depth), traceKey("impulse", &R::impulse), traceKey("held", &R::held),
                      traceKey("sensor", &R::sensor), traceKey("at", &R::at));
}

constexpr auto keysOf(const EventRecord* /*tag*/)
{
    return std::tuple(traceKey("begin", &EventRecord::begin), traceKey("end", &EventRecord::end));
}

constexpr auto keysOf(const QueryRecord* /*tag*/)
{
    using R = QueryRecord;
    return std::tuple(traceKey("ray", &R::ray), traceKey("box", &R::box), traceKey("shape", &R::shape),
                      traceKey("at", &R::at), traceKey("angle", &R::angle), traceKey("radians", &R::radians),
                      traceKey("hit", &R::hit), traceKey("hits", &R::hits), traceKey("name", &R::name),
                      traceKey("mask", &R::mask), traceKey("skip", &R::skip));
}

constexpr auto keysOf(const MarkRecord* /*tag*/)
{
    using R = MarkRecord;
    return std::tuple(traceKey("line", &R::line), traceKey("box", &R::box), traceKey("shape", &R::shape),
                      traceKey("at", &R::at), traceKey("angle", &R::angle), traceKey("radians", &R::radians),
                      traceKey("text", &R::text), traceKey("colour", &R::colour));
}

template <typename Record>
inline constexpr auto keyTableOf = keysOf(static_cast<const Record*>(nullptr));

template <typename Record>
inline constexpr auto keyNamesOf = std::apply([](auto... key) { return nameList(key.name...); }, keyTableOf<Record>);

/// Returns a key's place in its record's table, or the table's size if it is not there.
template <typename Record>
constexpr std::size_t placeOfKey(std::string_view name)
{
    return static_cast<std::size_t>(std::ranges::find(keyNamesOf<Record>, name) - keyNamesOf<Record>.begin());
}

/// Calls `visit(place, name, pointer to the member)` for each key of a record.
template <typename Record, typename Visit>
void forEachKey(Visit visit)
{
    std::size_t place = 0;
    std::apply([&](const auto&... key) { (visit(place++, key.name, key.member), ...); }, keyTableOf<Record>);
}

/// Returns true if a value is what an absent key means.
template <typename Value>
bool isDefault(const Value& value)
{
    return value == Value{};
}

// Each of these returns what is wrong with a record that has been read, if anything is.
std::optional<std::string> errorIn(const EngineRules& rules);
std::optional<std::string> errorIn(const ObjectRecord& object);
std::optional<std::string> errorIn(const ContactRecord& contact);
std::optional<std::string> errorIn(const EventRecord& event);
std::optional<std::string> errorIn(const QueryRecord& query);
std::optional<std::string> errorIn(const MarkRecord& mark);

/// Returns an object with the keys of a record put in place of its own.
GameObject changedBy(GameObject object, const ObjectRecord& change);

/// Returns the record that changes one object into another. From `GameObject{}`, that is the whole object.
ObjectRecord changeBetween(std::string id, const GameObject& before, const GameObject& after);

}  // namespace broadscope
