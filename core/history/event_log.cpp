#include "core/history/event_log.h"

#include "core/base/text.h"
#include "core/frame/captions.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <algorithm>

namespace broadscope {
namespace {

/// Returns the start of a text, cut between characters.
std::string startOfText(std::string text)
{
    constexpr std::size_t longest = 120;
    if (text.size() <= longest) return text;
    std::size_t end = longest;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;
    return text.substr(0, end) + "…";
}

/// Returns a phrase for each setting, flag or text that has changed. Numbers change too often, and are plotted.
std::vector<std::string> changedKeysOf(const GameObject& was, const GameObject& now)
{
    std::vector<std::string> changes;
    const auto bits = [](std::optional<std::uint64_t> value) { return value ? inHex(*value) : "not set"; };
    if (was.category != now.category) changes.push_back("category is " + bits(now.category));
    if (was.mask != now.mask) changes.push_back("mask is " + bits(now.mask));
    if (was.group != now.group) changes.push_back("group is " + std::to_string(now.group));
    if (was.body != now.body && now.body) changes.push_back("is " + std::string(nameOf(*now.body)));
    const auto addState = [&](bool before, bool after, const char* state) {
        if (before != after) changes.push_back((after ? "is " : "is no longer ") + std::string(state));
    };
    addState(was.sensor, now.sensor, "a sensor");
    addState(was.oneWay, now.oneWay, "one-way");
    addState(was.blind.has_value(), now.blind.has_value(), "blind");
    addState(was.deaf.has_value(), now.deaf.has_value(), "deaf");
    for (const GameValue& value : now.values) {
        if (std::holds_alternative<double>(value.value) || std::ranges::find(was.values, value) != was.values.end())
            continue;
        if (const auto* text = std::get_if<std::string>(&value.value))
            changes.push_back(value.name + " is " + inQuotes(*text));
        if (const auto* flag = std::get_if<bool>(&value.value))
            changes.push_back(value.name + (*flag ? " is true" : " is false"));
    }
    return changes;
}

}  // namespace

void EventLog::add(const Frame& frame)
{
    if (m_before) addObjects(frame);
    addPairs(frame);
    for (const EngineEvent& event : frame.engine->events)
        addPair(frame, event.isBegin ? Kind::Begin : Kind::End, event.pair);
    m_before = frame.engine;
    m_keysBefore.resize(frame.objects.size());
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) m_keysBefore[slot] = frame.objects[slot].identity.key;
}

EventLog::Excerpt EventLog::around(FrameNumber number, std::span<const Key> names, std::size_t most) const
{
    Excerpt excerpt;
    const auto take = [&](auto first, auto end) {
        for (std::size_t taken = 0; first != end; ++first) {
            if (!names.empty() && !std::ranges::binary_search(names, first->about.first()) &&
                !std::ranges::binary_search(names, first->about.second()))
                continue;
            if (taken++ == most) return void(excerpt.isCut = true);
            excerpt.entries.push_back(*first);
        }
    };
    const auto middle = std::ranges::lower_bound(m_entries, number, {}, &Entry::frame);
    take(std::make_reverse_iterator(middle), m_entries.rend());
    std::ranges::reverse(excerpt.entries);
    take(middle, m_entries.end());
    return excerpt;
}

void EventLog::addObjects(const Frame& frame)
{
    std::vector<bool> stays(m_keysBefore.size());
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const EngineObject& object = frame.engine->objects[slot];
        const Key key = frame.objects[slot].identity.key;
        std::optional<Slot> before = object.slotBefore;
        // After a dropped frame, only its id links an object to its past.
        if (!before) {
            for (const EngineState::Named& named : m_before->objectsNamed(key)) {
                if (m_keysBefore[named.slot] == key) before = named.slot;
            }
        }
        if (!before || *before >= stays.size()) {
            push({frame.number, Kind::Appears, {key, key}, captionOf(frame, slot)});
            continue;
        }
        stays[*before] = true;
        if (object.changed) addChanges(frame, slot, *m_before->objects[*before].sent);
    }
    for (Slot slot = 0; slot < stays.size(); ++slot) {
        if (stays[slot]) continue;
        const Key key = m_keysBefore[slot];
        push({frame.number, Kind::Leaves, {key, key}, captionOf(*m_before->objects[slot].sent, frame.nameOf({key}))});
    }
}

void EventLog::addChanges(const Frame& frame, Slot slot, const GameObject& was)
{
    const GameObject& now = *frame.engine->objects[slot].sent;
    const Key key = frame.objects[slot].identity.key;
    const auto note = [&](Kind kind, const std::string& detail = {}) {
        push({frame.number, kind, {key, key}, captionOf(frame, slot) + (detail.empty() ? "" : ": " + detail)});
    };
    if (now.jumped) note(Kind::Jumps);
    if (was.off.has_value() != now.off.has_value())
        note(now.off ? Kind::TurnsOff : Kind::TurnsOn, now.off.value_or(""));
    if (was.asleep != now.asleep) note(now.asleep ? Kind::Sleeps : Kind::Wakes);
    for (const std::string& change : changedKeysOf(was, now)) note(Kind::Changes, change);
}

void EventLog::addPairs(const Frame& frame)
{
    if (frame.pairsAreCandidates()) return;
    const bool listsGoOn = m_before && frame.rules->pairsAre == PairsAre::Overlaps;
    const std::span<const KeyPair> before = listsGoOn ? std::span(m_before->pairs) : std::span<const KeyPair>();
    for (const KeyPair pair : before) {
        if (!std::ranges::binary_search(frame.engine->pairs, pair)) addPair(frame, Kind::PairEnds, pair);
    }
    for (const KeyPair pair : frame.engine->pairs) {
        if (!std::ranges::binary_search(before, pair)) addPair(frame, Kind::PairStarts, pair);
    }
}

void EventLog::addPair(const Frame& frame, Kind kind, KeyPair pair)
{
    // A body of one part is logged as that object. An object that has just left is still known by the frame before.
    const auto resolve = [&](Key name) -> std::pair<Key, std::string> {
        const bool isHere = !m_before || !frame.engine->objectsNamed(name).empty();
        const EngineState& state = isHere ? *frame.engine : *m_before;
        const std::span<const EngineState::Named> named = state.objectsNamed(name);
        if (named.empty()) return {name, frame.nameOf({name})};
        if (named.size() > 1) return {name, "body " + frame.nameOf({name})};
        const Slot slot = named.front().slot;
        const Key key = isHere ? frame.objects[slot].identity.key : m_keysBefore[slot];
        return {key, captionOf(*state.objects[slot].sent, frame.nameOf({key}))};
    };
    const auto [first, one] = resolve(pair.first());
    const auto [second, other] = resolve(pair.second());
    push({frame.number, kind, {first, second}, one + " and " + other});
}

void EventLog::push(Entry entry)
{
    entry.text = startOfText(std::move(entry.text));
    m_entries.push_back(std::move(entry));
    if (m_entries.size() <= m_limit) return;
    m_forgottenTo = m_entries.front().frame;
    m_entries.pop_front();
}

}  // namespace broadscope
