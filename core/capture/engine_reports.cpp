#include "core/capture/frame_draft.h"
#include "core/capture/game_units.h"

#include <map>

namespace broadscope {
namespace {

std::vector<Key> keysOfIds(FrameDraft& draft, const std::vector<std::string>& ids)
{
    std::vector<Key> keys;
    keys.reserve(ids.size());
    for (const std::string& id : ids) keys.push_back(draft.ids.keyOf(id));
    return keys;
}

/// Parts of a contact that are not valid are left out, so that the rest can still be shown.
EngineContact contactFrom(FrameDraft& draft, const ContactRecord& record)
{
    const GameRules& units = draft.game.rules;
    EngineContact contact{draft.ids.keyOf(record.pair.first), draft.ids.keyOf(record.pair.second)};
    if (const std::optional<Vec2> normal = record.normal ? inPixels(*record.normal, units) : std::nullopt;
        normal && *normal != Vec2{})
        contact.normal = withLength(*normal, 1);
    for (const Vec2 given : record.points) {
        if (const std::optional<Vec2> point = inPixels(given, units)) contact.points.push_back(*point);
    }
    if (record.depth && std::isfinite(*record.depth)) contact.depth = *record.depth * units.pixelsPerUnit;
    contact.impulse = record.impulse;
    contact.held = record.held;
    contact.sensor = record.sensor;
    for (const TestedPlace& place : record.at) {
        if (const auto pose = poseInPixels(place.at, {}, place.radians, units)) contact.testedAt.push_back(*pose);
    }
    if (contact.testedAt.size() != 2) contact.testedAt.clear();
    return contact;
}

/// Returns the line, box or shape of a query or a mark, with its pose. The shape is empty if there is none, or if it
/// is not valid.
template <typename Record>
std::optional<std::pair<TrueShape, shapes::Pose>> figureOf(const Record& record, const std::optional<Segment>& line,
                                                           const GameRules& units)
{
    if (line || record.box) {
        const ShapePart part =
            line ? ShapePart{.kind = ShapePart::Kind::Capsule, .points = {line->from, line->to}}
                 : ShapePart{.kind = ShapePart::Kind::Rect, .centre = record.box->centre(), .size = record.box->size()};
        return std::pair(shapeInPixels(std::span(&part, 1), units).shape, shapes::Pose{});
    }
    const std::optional<shapes::Pose> pose = poseInPixels(record.at, record.angle, record.radians, units);
    if (!pose) return std::nullopt;
    return std::pair(record.shape ? shapeInPixels(record.shape.parts(), units).shape : TrueShape(), *pose);
}

void addQuery(FrameDraft& draft, const QueryRecord& record)
{
    const auto figure = figureOf(record, record.ray, draft.game.rules);
    if (!figure || !figure->first) {
        draft.engine.warnings.push_back("a query" + (record.name.empty() ? "" : " named " + inQuotes(record.name)) +
                                        " is skipped, because it has NaN or infinity in it, a negative size, or a "
                                        "place past the limit of 10,000,000 pixels");
        return;
    }
    EngineQuery& query = draft.engine.queries.emplace_back(
        EngineQuery{record.name, figure->first, figure->second, record.ray.has_value()});
    if (record.hits) {
        query.answer = EngineQuery::Answer::All;
        query.hits = keysOfIds(draft, *record.hits);
    } else if (record.hit) {
        query.answer = EngineQuery::Answer::Nearest;
        if (!record.hit->id.empty()) query.hits = {draft.ids.keyOf(record.hit->id)};
    }
    query.skip = keysOfIds(draft, record.skip);
    query.mask = record.mask.value_or(query.mask);
}

void addEvents(FrameDraft& draft, const std::vector<EventRecord>& records)
{
    EngineState& engine = draft.engine;
    std::map<KeyPair, FrameNumber> fresh;
    for (const EventRecord& record : records) {
        const NamePair& names = record.begin ? *record.begin : record.end.value();
        const Key first = draft.ids.keyOf(names.first);
        const EngineEvent& event =
            engine.events.emplace_back(EngineEvent{{first, draft.ids.keyOf(names.second)}, record.begin.has_value()});
        if (event.isBegin) fresh[event.pair] = draft.frame.number;
    }
    if (!records.empty() && !engine.rules->events.any())
        engine.warnings.emplace_back(
            R"(the frames have events, but they are not checked, because the header lacks "events": ["begin", "end"])");

    for (const auto& [pair, frame] : fresh) engine.begun.push_back({pair, frame});
    if (draft.previous == nullptr || draft.previous->names->first() != draft.ids.names()->first()) return;
    for (const EngineState::Begun& old : draft.previous->engine->begun) {
        const bool goesOn =
            std::ranges::binary_search(engine.pairs, old.pair) || draft.frame.number - old.frame < engine.rules->lag;
        if (goesOn && !fresh.contains(old.pair)) engine.begun.push_back(old);
    }
    std::ranges::inplace_merge(engine.begun, engine.begun.begin() + std::ssize(fresh), {}, &EngineState::Begun::pair);
}

}  // namespace

void addEngineReports(FrameDraft& draft)
{
    const EngineRecord& record = draft.record.engine.value();
    EngineState& engine = draft.engine;
    engine.dt = record.dt.value_or(engine.dt);
    engine.contacts.reserve(record.contacts.size());
    for (const ContactRecord& contact : record.contacts) engine.contacts.push_back(contactFrom(draft, contact));
    std::ranges::stable_sort(engine.contacts, {}, &EngineContact::pair);
    for (const QueryRecord& query : record.queries) addQuery(draft, query);
    for (const MarkRecord& mark : record.marks) {
        if (const auto figure = figureOf(mark, mark.line, draft.game.rules))
            engine.marks.push_back({figure->first, figure->second, mark.text, mark.colour});
    }
    addEvents(draft, record.events);
}

}  // namespace broadscope
