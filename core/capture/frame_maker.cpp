#include "core/capture/frame_maker.h"

#include "core/base/prefetch.h"
#include "core/base/text.h"
#include "core/capture/frame_draft.h"
#include "core/capture/game_units.h"
#include "core/capture/header_checks.h"
#include "core/capture/setup_draft.h"
#include "core/formats/input_error.h"

namespace broadscope {
namespace {

using FlawKind = GameSnapshot::Flaw::Kind;

void takeHeader(const TraceHeader& header, SetupDraft& draft, GameSnapshot& game)
{
    game.rules = header.rules;
    game.worldIsKnown = header.world.has_value();
    game.allTypesInteract = !header.interactions;
    Setup& setup = draft.change();
    setup.space = header.world.value_or(Space{});
    if (header.world) setup.space.bounds = inPixels(header.world->bounds, header.rules).value_or(Space{}.bounds);
    setup.broadPhase.cellSize =
        header.rules.nodeSize ? *header.rules.nodeSize * header.rules.pixelsPerUnit : BroadPhaseSettings{}.cellSize;
    for (TypeDef& type : setup.types) type.swept = false;
    for (const TypeDef& given : header.types) {
        const TypeId type = draft.typeNamed(given.name);
        setup[type].swept = given.swept;
        setup[type].colour = given.colour;
    }
    if (header.interactions) draft.setInteractions(*header.interactions);
}

void numberFrame(FrameDraft& draft, const Frame* previous, bool restarted)
{
    GameSnapshot& game = draft.game;
    game.ownNumber = draft.frame.number = draft.record.number;
    if (previous == nullptr) return;
    game.restarted = restarted || game.ownNumber <= previous->game->ownNumber;
    game.droppedBefore = game.restarted ? 0 : game.ownNumber - previous->game->ownNumber - 1;
    draft.frame.number = previous->number + game.droppedBefore + 1;
    if (draft.frame.number > 1000 * limits::traceFrameNumber)
        throw InputError({.cause = "the frame numbers have run out"});
    if (!game.restarted) draft.previous = previous;
    if (game.restarted)
        game.notes.push_back("The game started again here, at its frame " + std::to_string(game.ownNumber) + '.');
}

void measure(FrameDraft& draft, SetupDraft& setup)
{
    constexpr std::size_t sampleSize = 101;
    const std::vector<FrameObject>& objects = draft.frame.objects;
    std::vector<float> sides;
    for (std::size_t slot = 0; slot < objects.size(); slot += objects.size() / sampleSize + 1)
        sides.push_back(std::max(objects[slot].box.width, objects[slot].box.height));
    std::ranges::sort(sides);
    if (!sides.empty()) draft.game.typicalSize = sides[(sides.size() - 1) / 2];

    // For want of a world, the first objects stand for it.
    if (draft.game.worldIsKnown || (draft.previous != nullptr && draft.previous->counts.active > 0)) return;
    std::optional<Box> extent;
    for (const FrameObject& object : objects) {
        if (object.active) extent = united(extent.value_or(object.box), object.box);
    }
    if (extent) setup.change().space.bounds = extent->grownBy(1);
}

void tracePath(const FrameDraft& draft, const TraceObject& given, std::optional<Slot> before, FrameObject& object,
               CollisionRules::Object& extra, const Space& space)
{
    const FrameObject* was = before && draft.followsPrevious() ? &draft.previous->objects[*before] : nullptr;
    if (was != nullptr && (!was->active || was->type != object.type)) was = nullptr;
    const Vec2 corner = object.box.position();
    const std::optional<Box> start =
        given.from ? inPixels(given.box.movedTo(*given.from), draft.game.rules) : std::nullopt;
    object.from = corner;
    if (start) {
        object.from = start->position();
    } else if (was != nullptr && !given.jumped) {
        object.from = space.wraps() ? space.nearestCopy(was->box, object.box).position() : was->box.position();
    }
    // A far longer path is a mistake, and in a small wrapping world it would take for ever to follow.
    constexpr float mostLaps = 16;
    if (space.wraps() && length(object.from - corner) > mostLaps * std::min(space.bounds.width, space.bounds.height))
        object.from = corner;
    object.moved = was == nullptr || was->box != object.box;
    object.curious = object.moved;
    extra.pathKnown = was != nullptr || start || given.jumped;
}

void takeTimings(FrameDraft& draft)
{
    draft.game.timings = draft.record.timings;
    for (std::size_t index = 0; index < std::min(draft.frame.phaseTimes.size(), draft.game.timings.size()); ++index) {
        constexpr float longest = 100'000;
        const float time = draft.game.timings[index].milliseconds;
        draft.frame.phaseTimes.at(index) = time > 0 ? static_cast<std::uint32_t>(1000 * std::min(time, longest)) : 0;
    }
}

std::pair<Slot, Slot> slotsOfPair(const FramePair& pair)
{
    return {pair.slotA, pair.slotB};
}

/// Gives the pairs their ages, and lists those that have ended.
void followPairs(FrameDraft& draft)
{
    if (draft.previous == nullptr) return;
    std::vector<FramePair>& pairs = draft.frame.pairs;
    const FramePair* last = nullptr;
    for (FramePair before : draft.previous->pairs) {
        before.a = draft.ids.renewed(before.a, *draft.previous);
        before.b = draft.ids.renewed(before.b, *draft.previous);
        const std::optional<Slot> a = draft.slotOf(before.a.key);
        const std::optional<Slot> b = draft.slotOf(before.b.key);
        auto now = a && b ? std::ranges::lower_bound(pairs, std::pair<Slot, Slot>(std::minmax(*a, *b)), {}, slotsOfPair)
                          : pairs.end();
        bool goesOn = false;
        for (; now != pairs.end() && std::minmax(now->slotA, now->slotB) == std::minmax(*a, *b); ++now, goesOn = true)
            now->age = before.age + 1;
        if (!goesOn && (last == nullptr || slotsOfPair(*last) != slotsOfPair(before)))
            last = &draft.frame.ended.emplace_back(before);
    }
}

void noteContents(FrameDraft& draft, const Frame* previous)
{
    Frame& frame = draft.frame;
    frame.holds = capturedContents;
    frame.holds.nodes = frame.grid.has_value();
    frame.holds.pcls = frame.grid && (!draft.record.pcls.empty() || (previous != nullptr && previous->holds.pcls));
    frame.holds.pools = !frame.pools.empty();
    frame.holds.worldBounds = draft.game.worldIsKnown;
}

}  // namespace

FramePtr FrameMaker::make(const TraceFrame& record, const Frame* previous, const TraceHeader* header)
{
    if (record.objects.size() > limits::objects) refuseTooManyObjects();
    const bool keeps = record.engine && record.engine->keep && previous != nullptr;
    m_ids.forgetIfFull(record.objects.size() + (record.engine ? 2 * record.engine->objects.size() : 0) +
                       (keeps ? 2 * previous->objects.size() : 0));
    FrameDraft draft{record, m_ids, m_slots, m_slotsBefore, nullptr};
    Frame& frame = draft.frame;
    GameSnapshot& game = draft.game;
    numberFrame(draft, previous, header != nullptr);

    SetupDraft setup(previous);
    if (header != nullptr) {
        takeHeader(*header, setup, game);
    } else if (previous != nullptr) {
        game.rules = previous->game->rules;
        game.worldIsKnown = previous->game->worldIsKnown;
        game.allTypesInteract = previous->game->allTypesInteract;
    }
    std::vector<TypeId> types;
    types.reserve(record.types.size());
    for (const std::string& name : record.types) types.push_back(setup.typeNamed(name));
    if (record.interactions) setup.setInteractions(*record.interactions);
    game.allTypesInteract = game.allTypesInteract && !record.interactions;
    frame.setup = setup.get();

    indexSlotsBefore(draft);
    if (record.engine) {
        if (header == nullptr && previous == nullptr) throw InputError({.cause = "a frame has no header before it"});
        draft.engine.rules =
            header != nullptr ? std::make_shared<const EngineRules>(header->engine.value()) : previous->engine->rules;
        if (previous != nullptr)
            draft.engine.typesSeenOn = previous->engine ? previous->engine->typesSeenOn : TypeSet();
        addEngineObjects(draft, setup);
    } else {
        addObjects(draft, types);
        frame.shapes = previous != nullptr && !previous->engine ? previous->shapes : std::make_shared<const Shapes>();
    }
    if (game.allTypesInteract) setup.letAllInteract();
    measure(draft, setup);
    frame.setup = setup.get();
    frame.matrix = frame.setup->matrix;
    frame.view = frame.setup->space.bounds;
    frame.cellTests.resize(TypePair::cellCount(frame.setup->types.size()));
    frame.tallies = frame.cellTests;
    if (record.engine) {
        addEnginePairs(draft);
        addEngineReports(draft);
    } else {
        addPairs(draft);
    }
    followPairs(draft);
    addGameGrid(draft);
    addGamePools(draft);
    takeTimings(draft);
    game.notes.insert(game.notes.end(), record.notes.begin(), record.notes.end());
    noteContents(draft, previous);
    frame.names = m_ids.names();
    draft.rules.pairsAre = game.rules.pairsAre;
    draft.rules.masks = game.rules.masks;
    draft.rules.sharedEdges = game.rules.sharedEdges;
    draft.rules.matrixAssumed = game.allTypesInteract;
    frame.holds.engineDetails = draft.rules.tolerant = record.engine.has_value();
    if (record.engine) {
        draft.rules.margin = draft.engine.rules->margin * game.rules.pixelsPerUnit;
        draft.rules.lag = draft.engine.rules->lag;
        frame.engine = std::make_shared<const EngineState>(std::move(draft.engine));
    }
    frame.rules = std::make_shared<const CollisionRules>(std::move(draft.rules));
    frame.game = std::make_shared<const GameSnapshot>(std::move(game));
    return std::make_shared<const Frame>(std::move(frame));
}

void FrameMaker::indexSlotsBefore(const FrameDraft& draft)
{
    m_slots.clear();
    m_slotsBefore.clear();
    const std::span<const FrameObject> earlier = draft.earlierObjects();
    for (Slot slot = 0; slot < earlier.size(); ++slot)
        m_slotsBefore.set(m_ids.rankOf(m_ids.renewed(earlier[slot].identity, *draft.previous).key), slot);
}

void FrameMaker::addObjects(FrameDraft& draft, const std::vector<TypeId>& types)
{
    const std::span<const FrameObject> earlier = draft.earlierObjects();
    Frame& frame = draft.frame;
    frame.objects.reserve(draft.record.objects.size());
    draft.rules.objects.reserve(draft.record.objects.size());
    draft.slotsBefore.reserve(draft.record.objects.size());
    for (const TraceObject& given : draft.record.objects) {
        const auto slot = static_cast<Slot>(frame.objects.size());
        // Most games list their objects in the same order on every frame, which saves looking them up.
        const bool inPlace = slot < earlier.size() && m_ids.is(earlier[slot].identity.key, given.id);
        const Key key = inPlace ? earlier[slot].identity.key : m_ids.keyOf(given.id);
        if (const std::optional<Slot> first = draft.slotOf(key)) {
            draft.game.flaws.push_back(
                {FlawKind::RepeatedId,
                 {key},
                 "More than one object has the id " + inQuotes(given.id) + ". Only the first is checked.",
                 frame.objects[*first].box.centre()});
            continue;
        }
        m_slots.set(m_ids.rankOf(key), slot);
        const std::optional<Slot> before = draft.slotsBefore.emplace_back(m_slotsBefore.find(m_ids.rankOf(key)));
        const std::optional<Box> box = inPixels(given.box, draft.game.rules);
        FrameObject& object = frame.objects.emplace_back();
        CollisionRules::Object& extra = draft.rules.objects.emplace_back();
        prefetch(&object, 16);
        prefetch(&extra, 16);
        object.identity = {key};
        object.type = types[given.type];
        object.exists = true;
        object.active = box.has_value();
        // One that has lost its box stays where it was last seen, which is where to look.
        object.box = box.value_or(before ? earlier[*before].box : Box::at(frame.setup->space.bounds.position(), {}));
        extra.filter = given.filter;
        extra.exact = !given.rounded && hasRoundNumbers(given.box) && hasRoundNumbers(object.box) &&
                      isRoundNumber(draft.game.rules.pixelsPerUnit);
        tracePath(draft, given, before, object, extra, frame.setup->space);
        if (!box)
            draft.game.flaws.push_back({FlawKind::BadBox, {key}, faultOfBox(given.id, given.box), object.box.centre()});
        frame.counts.active += box ? 1U : 0U;
        frame.counts.moving += object.moved ? 1U : 0U;
    }
}

void FrameMaker::addPairs(FrameDraft& draft)
{
    Frame& frame = draft.frame;
    std::vector<std::pair<Slot, Slot>> listed;
    listed.reserve(draft.record.pairs.size());
    for (const auto& [one, other] : draft.record.pairs) {
        const Key first = m_ids.keyOf(one);
        const Key second = m_ids.keyOf(other);
        const std::optional<Slot> a = draft.slotOf(first);
        const std::optional<Slot> b = draft.slotOf(second);
        const Vec2 where = a || b ? frame.objects[a ? *a : *b].box.centre() : frame.view.centre();
        if (!a || !b) {
            draft.game.flaws.push_back({FlawKind::UnknownId,
                                        {a ? second : first},
                                        "The pair of " + inQuotes(one) + " and " + inQuotes(other) + " names " +
                                            inQuotes(a ? other : one) + ", which is not among the frame's objects.",
                                        where});
        } else if (a == b && draft.game.rules.pairsAre == PairsAre::Overlaps) {
            draft.game.flaws.push_back(
                {FlawKind::SelfPair, {first}, inQuotes(one) + " was reported as a pair with itself.", where});
        } else if (a != b && frame.objects[*a].active && frame.objects[*b].active) {
            listed.emplace_back(*a, *b);
        }
    }
    std::ranges::sort(listed, {}, [](const auto& pair) {
        return std::tuple(std::min(pair.first, pair.second), std::max(pair.first, pair.second), pair.first);
    });
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const auto [low, high] = std::pair<Slot, Slot>(std::minmax(listed[index].first, listed[index].second));
        const bool mirrorsLast = index > 0 && listed[index - 1] == std::pair(listed[index].second, listed[index].first);
        if (mirrorsLast && draft.game.rules.bothDirections) continue;
        FrameObject& a = frame.objects[low];
        const FrameObject& b = frame.objects[high];
        frame.pairs.push_back({a.identity, b.identity, low, high, 0, !overlaps(a.box, b.box, frame.setup->space)});
        ++frame.cellTests[TypePair(a.type, b.type).index()];
        ++a.tests;
    }
    frame.counts.pairsFound = frame.pairs.size();
    if (draft.game.rules.pairsAre == PairsAre::Candidates) frame.counts.overlapTests = draft.record.pairs.size();

    for (const TraceIgnored& ignored : draft.record.ignored) {
        const std::optional<Slot> a = draft.slotOf(m_ids.keyOf(ignored.pair.first));
        const std::optional<Slot> b = draft.slotOf(m_ids.keyOf(ignored.pair.second));
        if (a && b) draft.rules.ignored.push_back({std::minmax(*a, *b), ignored.reason});
    }
    std::ranges::stable_sort(draft.rules.ignored, {}, &CollisionRules::Ignored::between);
}

}  // namespace broadscope
