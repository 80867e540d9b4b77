#include "core/history/object_tracks.h"

#include "core/frame/engine_state.h"
#include "core/frame/frame.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace broadscope {
namespace {

constexpr std::size_t mostSeries = 18;
constexpr std::size_t sizeOfAList = 8;
constexpr FrameNumber shortTrail = 30;
constexpr float noReading = std::numeric_limits<float>::quiet_NaN();

float plottable(double value)
{
    return std::abs(value) < 1e30 ? static_cast<float>(value) : noReading;
}

/// Returns a point that is fixed in an object. A shape's origin would not do, since it may lie far outside.
Vec2 trailPointOf(const Frame& frame, Slot slot, bool before)
{
    const FrameObject& object = frame.objects[slot];
    const TrueShape* shape = frame.trueShapeIn(slot);
    if (shape == nullptr) return (before ? object.box.movedTo(object.from) : object.box).centre();
    const shapes::Pose pose = before ? frame.poses[slot].before : frame.poses[slot].now;
    return pose.at + turned(shape->boundsAt({}).centre(), pose.angle);
}

/// Lets `keep(run, kept)` choose among the items of each `stride` frames before `wholeFrom`.
template <typename Item, typename Keep>
void thinRuns(std::vector<Item>& items, FrameNumber stride, FrameNumber wholeFrom, Keep keep)
{
    std::vector<Item> kept;
    auto first = items.begin();
    while (first != items.end() && first->frame < wholeFrom) {
        const FrameNumber until = std::min(wholeFrom, (first->frame / stride + 1) * stride);
        const auto end =
            std::find_if(first + 1, items.end(), [until](const Item& item) { return item.frame >= until; });
        keep(std::span<const Item>(first, end), kept);
        first = end;
    }
    kept.insert(kept.end(), first, items.end());
    items = std::move(kept);
}

void keepLastWaypoint(std::span<const Waypoint> run, std::vector<Waypoint>& kept)
{
    kept.push_back({run.back().frame, run.back().at, std::ranges::all_of(run, &Waypoint::joined)});
}

void keepPeaks(std::span<const ObjectTracks::Reading> run, std::vector<ObjectTracks::Reading>& kept)
{
    const ObjectTracks::Reading* low = &run.back();
    const ObjectTracks::Reading* high = low;
    for (const ObjectTracks::Reading& reading : run) {
        if (std::isnan(low->value) || reading.value < low->value) low = &reading;
        if (std::isnan(high->value) || reading.value > high->value) high = &reading;
    }
    for (const ObjectTracks::Reading& reading : run) {
        if (&reading == low || &reading == high || &reading == &run.back()) kept.push_back(reading);
    }
}

}  // namespace

std::vector<NamedNumber> numbersOf(const GameObject& object)
{
    std::vector<NamedNumber> numbers;
    if (object.velocity)
        numbers = {{"velocity x", plottable(object.velocity->x)}, {"velocity y", plottable(object.velocity->y)}};
    for (const GameValue& value : object.values) {
        if (numbers.size() == mostSeries) break;
        if (const auto* number = std::get_if<double>(&value.value)) numbers.push_back({value.name, plottable(*number)});
        if (const auto* flag = std::get_if<bool>(&value.value)) numbers.push_back({value.name, *flag ? 1.0F : 0.0F});
    }
    return numbers;
}

void ObjectTracks::add(const Frame& frame)
{
    const std::size_t sizeBefore = m_size;
    const std::vector<EngineObject>& objects = frame.engine->objects;
    const auto goesOn = [&](Slot slot) {
        const std::optional<Slot> before = objects[slot].slotBefore;
        return before && *before < m_lastKeys.size() && m_lastKeys[*before] == frame.objects[slot].identity.key;
    };
    std::vector<bool> stays(m_lastKeys.size());
    std::vector<Key> keys(objects.size());
    std::vector<Slot> changed;
    for (Slot slot = 0; slot < objects.size(); ++slot) {
        keys[slot] = frame.objects[slot].identity.key;
        const bool isOld = goesOn(slot);
        if (isOld) stays[objects[slot].slotBefore.value()] = true;
        if (!isOld || objects[slot].changed) changed.push_back(slot);
    }
    // What has left has no numbers from the next frame on, even if the game dropped that frame.
    ++m_last;
    for (Slot slot = 0; slot < stays.size(); ++slot) {
        if (!stays[slot]) addNumbers(m_lastKeys[slot], {});
    }
    m_last = frame.number;
    m_lastKeys = std::move(keys);
    for (const Slot slot : changed) {
        addPlace(frame, slot);
        addNumbers(m_lastKeys[slot], numbersOf(*objects[slot].sent));
    }
    if (m_size > m_limit) keepToLimit(m_size - sizeBefore);
}

std::span<const ObjectTracks::Series> ObjectTracks::seriesOf(Key key) const
{
    const auto found = m_tracks.find(key);
    return found != m_tracks.end() ? std::span(found->second.series) : std::span<const Series>();
}

std::vector<Trail> ObjectTracks::trailsOn(const Frame& frame, std::span<const Identity> selection) const
{
    constexpr std::size_t mostTrails = 300;
    std::vector<Trail> trails;
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        const bool isSelected = !selection.empty() && std::ranges::binary_search(selection, object.identity);
        const bool isScenery = !object.moved && frame.rules->of(slot).body == BodyWord::Static;
        if (trails.size() >= (isSelected ? 2 : 1) * mostTrails || (isScenery && !isSelected)) continue;
        const auto track = m_tracks.find(object.identity.key);
        if (track == m_tracks.end()) continue;
        const std::vector<Waypoint>& path = track->second.path;
        const FrameNumber since = frame.number - (isSelected ? longTrail : shortTrail);
        const auto end = std::ranges::upper_bound(path, frame.number, {}, &Waypoint::frame);
        auto first = end;
        // A trail ends at a jump, since a pooled bullet's earlier flight says nothing of this one.
        while (first != path.begin() && (first == end || (first->joined && first->frame > since))) --first;
        if (end - first >= 2) trails.push_back({slot, {first, end}, m_stride > 1 && first->frame < m_wholeFrom});
    }
    return trails;
}

ObjectTracks::Track& ObjectTracks::trackOf(Key key)
{
    const auto [entry, isNew] = m_tracks.try_emplace(key);
    if (isNew) m_size += sizeOfAList;
    entry->second.changed = m_last;
    return entry->second;
}

void ObjectTracks::addPlace(const Frame& frame, Slot slot)
{
    const FrameObject& object = frame.objects[slot];
    const bool joined = frame.rules->of(slot).pathKnown;
    if (!object.active || (joined ? !frame.travelled(slot) : !m_tracks.contains(object.identity.key))) return;
    std::vector<Waypoint>& path = trackOf(object.identity.key).path;
    const std::size_t before = path.size();
    // A path may start elsewhere than the last one ended: at an object's `from`, or across a wrapping world's edge.
    constexpr float rounding = 0.01F;
    if (const Vec2 start = trailPointOf(frame, slot, true);
        joined && (path.empty() || length(path.back().at - start) > rounding))
        path.push_back({path.empty() ? frame.number - 1 : frame.number, start, false});
    path.push_back({frame.number, trailPointOf(frame, slot, false), joined});
    m_size += path.size() - before;
}

void ObjectTracks::addNumbers(Key key, std::span<const NamedNumber> numbers)
{
    if (numbers.empty() && !m_tracks.contains(key)) return;
    std::vector<Series>& all = trackOf(key).series;
    for (const NamedNumber& number : numbers) {
        if (all.size() == mostSeries || std::ranges::find(all, number.name, &Series::name) != all.end()) continue;
        all.push_back({std::string(number.name)});
        m_size += sizeOfAList;
    }
    for (Series& series : all) {
        const auto given = std::ranges::find(numbers, std::string_view(series.name), &NamedNumber::name);
        const float value = given != numbers.end() ? given->value : noReading;
        const float last = series.readings.empty() ? noReading : series.readings.back().value;
        if (value == last || (std::isnan(value) && std::isnan(last))) continue;
        series.readings.push_back({m_last, value});
        ++m_size;
    }
}

/// Frees half of the room, so that the work is seldom done.
void ObjectTracks::keepToLimit(std::size_t addedNow)
{
    const auto affordable = static_cast<FrameNumber>(m_limit / 8 / std::max<std::size_t>(1, addedNow));
    m_wholeFrom = std::max(m_wholeFrom, m_last + 1 - std::min(longTrail, affordable));
    for (std::size_t lists = thin(); m_size > m_limit / 2; lists = thin()) {
        if (lists > m_limit / 8 || m_stride > m_last) {
            forgetStalest();
        } else {
            m_stride *= 2;
        }
    }
}

std::size_t ObjectTracks::thin()
{
    std::size_t lists = 0;
    std::size_t items = 0;
    for (auto& entry : m_tracks) {
        Track& track = entry.second;
        if (m_stride > 1) thinRuns(track.path, m_stride, m_wholeFrom, keepLastWaypoint);
        items += track.path.size();
        for (Series& series : track.series) {
            if (m_stride > 1) thinRuns(series.readings, m_stride, m_wholeFrom, keepPeaks);
            items += series.readings.size();
        }
        lists += sizeOfAList * (1 + track.series.size());
    }
    m_size = lists + items;
    return lists;
}

/// Forgets the third of the objects that have gone longest without a change. Those that have left come first.
void ObjectTracks::forgetStalest()
{
    std::vector<Key> present = m_lastKeys;
    std::ranges::sort(present);
    std::vector<std::tuple<bool, FrameNumber, Key>> order;
    order.reserve(m_tracks.size());
    for (const auto& [key, track] : m_tracks)
        order.emplace_back(std::ranges::binary_search(present, key), track.changed, key);
    std::ranges::sort(order);
    order.resize((order.size() + 2) / 3);
    for (const auto& stale : order) m_tracks.erase(std::get<Key>(stale));
}

}  // namespace broadscope
