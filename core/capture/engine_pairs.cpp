#include "core/capture/frame_draft.h"

#include <map>

namespace broadscope {
namespace {

KeyPair keysOfPair(FrameDraft& draft, const NamePair& pair)
{
    const Key first = draft.ids.keyOf(pair.first);
    return {first, draft.ids.keyOf(pair.second)};
}

std::vector<KeyPair> sortedKeysOf(FrameDraft& draft, const std::vector<NamePair>& pairs)
{
    std::vector<KeyPair> keys;
    keys.reserve(pairs.size());
    for (const NamePair& pair : pairs) keys.push_back(keysOfPair(draft, pair));
    std::ranges::sort(keys);
    return keys;
}

/// Returns the gap between two boxes along the axis where it is widest. It is negative if they overlap.
float widestGapOf(const Box& a, const Box& b)
{
    return std::max({b.x - a.right(), a.x - b.right(), b.y - a.bottom(), a.y - b.bottom()});
}

/// Adds the two objects that are shown for a pair. Of a whole body, that is the part whose bounds are nearest.
void showPair(FrameDraft& draft, KeyPair pair, std::size_t times)
{
    Frame& frame = draft.frame;
    std::optional<std::pair<Slot, Slot>> shown;
    float least = 0;
    // Two whole tile maps would take long to compare, and any of their parts will do.
    constexpr std::size_t mostTried = 1'000'000;
    std::size_t tried = 0;
    for (const EngineState::Named& one : draft.engine.objectsNamed(pair.first())) {
        for (const EngineState::Named& other : draft.engine.objectsNamed(pair.second())) {
            const FrameObject& a = frame.objects[one.slot];
            const FrameObject& b = frame.objects[other.slot];
            const float gap = widestGapOf(a.box, b.box);
            ++tried;
            if (!a.active || !b.active || one.slot == other.slot || (shown && gap >= least)) continue;
            shown = std::minmax(one.slot, other.slot);
            least = gap;
        }
        if (tried > mostTried) break;
    }
    if (!shown) return;
    FrameObject& a = frame.objects[shown->first];
    const FrameObject& b = frame.objects[shown->second];
    frame.pairs.insert(frame.pairs.end(), times, {a.identity, b.identity, shown->first, shown->second, 0, false});
    ++frame.cellTests[TypePair(a.type, b.type).index()];
    ++a.tests;
}

/// Returns true if a pair that is listed twice was found twice. An engine with pieces or bodies lists one for each
/// contact, so only a game with a plain list of single shapes is held to that.
bool repeatsCount(const FrameDraft& draft, KeyPair pair)
{
    const auto isSingle = [&](Key name) {
        const std::span<const EngineState::Named> named = draft.engine.objectsNamed(name);
        if (named.size() != 1) return false;
        const TrueShape* shape = draft.frame.trueShapeIn(named.front().slot);
        return !draft.rules.objects[named.front().slot].body &&
               (shape == nullptr || shape->collider().pieceCount() == 1);
    };
    return draft.game.rules.pairsAre == PairsAre::Overlaps && isSingle(pair.first()) && isSingle(pair.second());
}

/// Notes the names that stand for no object. An object may have left since its pair was found, so for a few frames
/// that is no flaw.
void noteUnknownNames(FrameDraft& draft, const std::map<Key, KeyPair>& unknown)
{
    const EngineState* before = draft.followsPrevious() ? draft.previous->engine.get() : nullptr;
    for (const auto& [name, pair] : unknown) {
        Frames age = 0;
        if (before != nullptr) {
            const auto earlier = std::ranges::lower_bound(before->unknown, std::pair(name, Frames{0}));
            if (earlier != before->unknown.end() && earlier->first == name) age = earlier->second + 1;
        }
        draft.engine.unknown.emplace_back(name, age);
        const Frames lag = draft.engine.rules->lag;
        const bool justLeft =
            draft.game.droppedBefore > 0 || (before != nullptr && !before->objectsNamed(name).empty());
        if (age <= lag && (lag > 0 || justLeft)) continue;
        const auto other = draft.engine.objectsNamed(pair.first() == name ? pair.second() : pair.first());
        draft.game.flaws.push_back(
            {GameSnapshot::Flaw::Kind::UnknownId,
             {name},
             "The pair of " + inQuotes(draft.ids.nameOf(pair.first())) + " and " +
                 inQuotes(draft.ids.nameOf(pair.second())) + " names " + inQuotes(draft.ids.nameOf(name)) +
                 ", which is not among the frame's objects.",
             (other.empty() ? draft.frame.view : draft.frame.objects[other.front().slot].box).centre()});
    }
}

void addIgnoredPairs(FrameDraft& draft)
{
    for (const TraceIgnored& ignored : draft.record.ignored) {
        const KeyPair pair = keysOfPair(draft, ignored.pair);
        const auto one = draft.engine.objectsNamed(pair.first());
        const auto other = draft.engine.objectsNamed(pair.second());
        if (one.size() == 1 && other.size() == 1) {
            draft.rules.ignored.push_back({std::minmax(one.front().slot, other.front().slot), ignored.reason});
        } else {
            draft.rules.ignoredBodies.push_back({pair, ignored.reason});
        }
    }
    std::ranges::stable_sort(draft.rules.ignored, {}, &CollisionRules::Ignored::between);
    std::ranges::stable_sort(draft.rules.ignoredBodies, {}, &CollisionRules::IgnoredBodies::between);
}

}  // namespace

void addEnginePairs(FrameDraft& draft)
{
    Frame& frame = draft.frame;
    EngineState& engine = draft.engine;
    const std::vector<KeyPair> listed = sortedKeysOf(draft, draft.record.pairs);
    std::map<Key, KeyPair> unknown;
    for (auto first = listed.begin(), end = first; first != listed.end(); first = end) {
        const KeyPair pair = *first;
        end = std::find_if(first, listed.end(), [pair](KeyPair each) { return each != pair; });
        engine.pairs.push_back(pair);
        for (const Key name : {pair.first(), pair.second()}) {
            if (engine.objectsNamed(name).empty()) unknown.emplace(name, pair);
        }
        const auto times = static_cast<std::size_t>(end - first);
        const bool isRepeated = times > (draft.game.rules.bothDirections ? 2U : 1U) && repeatsCount(draft, pair);
        if (pair.first() != pair.second()) {
            showPair(draft, pair, isRepeated ? times : 1);
        } else if (repeatsCount(draft, pair)) {
            draft.game.flaws.push_back(
                {GameSnapshot::Flaw::Kind::SelfPair,
                 {pair.first()},
                 inQuotes(draft.ids.nameOf(pair.first())) + " was reported as a pair with itself.",
                 frame.objects[engine.objectsNamed(pair.first()).front().slot].box.centre()});
        }
    }
    std::ranges::sort(frame.pairs, {}, [](const FramePair& pair) { return std::pair(pair.slotA, pair.slotB); });
    // Two namings of one pair are no repeat.
    const auto isSecondNaming = [&](const FramePair& a, const FramePair& b) {
        return a == b && (draft.rules.objects[a.slotA].partOf || draft.rules.objects[a.slotB].partOf);
    };
    frame.pairs.erase(std::unique(frame.pairs.begin(), frame.pairs.end(), isSecondNaming), frame.pairs.end());
    noteUnknownNames(draft, unknown);
    addIgnoredPairs(draft);

    if (const auto& candidates = draft.record.engine.value().candidates)
        engine.candidates = sortedKeysOf(draft, *candidates);
    frame.counts.pairsFound = frame.pairs.size();
    if (draft.game.rules.pairsAre == PairsAre::Candidates) frame.counts.overlapTests = listed.size();
    if (engine.candidates) frame.counts.overlapTests = engine.candidates->size();
}

}  // namespace broadscope
