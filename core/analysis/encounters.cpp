#include "core/analysis/encounters.h"

#include "core/analysis/encounter_step.h"
#include "core/analysis/frame_audit.h"
#include "core/analysis/near_pairs.h"
#include "core/frame/engine_state.h"
#include "core/level/piles.h"

namespace broadscope {
namespace {

std::pair<Slot, Slot> slotsOfEncounter(const Encounter& encounter)
{
    return {encounter.a, encounter.b};
}

/// Returns true if the simulation may push two objects apart by their own shapes.
bool mayBePushedApart(const Frame& frame, Slot a, Slot b)
{
    const TypePair cell(frame.objects[a].type, frame.objects[b].type);
    const Reaction* reaction = frame.setup->reactionOf(cell);
    if (reaction == nullptr ? frame.bodies.empty()
                            : reaction->kind != ReactionKind::Block && reaction->kind != ReactionKind::Bounce)
        return false;
    return isSolidAsDrawn(frame, a) && isSolidAsDrawn(frame, b);
}

/// Lists the pairs that are worth following. It gives up, and returns false, if there are more than `most`.
bool listNearPairs(const FrameAudit& audit, const NearPairFilter& filter, std::size_t most,
                   std::vector<Encounter>& found)
{
    const Frame& frame = audit.frame();
    // These make only notes, for which a sample will do.
    constexpr std::size_t mostKeptApart = 2000;
    std::size_t keptApart = 0;
    found.clear();
    forEachNearPair(frame, filter, [&](Slot a, Slot b) {
        const Exclusion exclusion = exclusionOf(frame, a, b);
        if (exclusion == Exclusion::SameBody) return true;
        const bool expected = audit.expects(a, b);
        const bool bothStatic =
            frame.rules->of(a).body == BodyWord::Static && frame.rules->of(b).body == BodyWord::Static;
        if (!expected &&
            (!frame.rules->tolerant || bothStatic || (keepsApart(exclusion) && ++keptApart > mostKeptApart)))
            return true;
        found.push_back({a, b, expected});
        return found.size() <= most;
    });
    return found.size() <= most;
}

}  // namespace

void Encounters::update(FrameAudit& audit)
{
    carryOver(audit);
    std::vector<Encounter> fresh = findNew(audit);
    std::ranges::sort(fresh, {}, slotsOfEncounter);
    const auto same = [](const Encounter& a, const Encounter& b) { return a.a == b.a && a.b == b.b; };
    fresh.erase(std::unique(fresh.begin(), fresh.end(), same), fresh.end());
    std::erase_if(fresh, [this](const Encounter& encounter) { return find(encounter.a, encounter.b) != nullptr; });

    for (Encounter& encounter : m_all) advance(encounter, audit.recent(), false);
    for (Encounter& encounter : fresh) advance(encounter, audit.recent(), true);
    const auto firstFresh = m_all.insert(m_all.end(), fresh.begin(), fresh.end());
    std::ranges::inplace_merge(m_all, firstFresh, {}, slotsOfEncounter);
}

const Encounter* Encounters::find(Slot a, Slot b) const
{
    const std::pair wanted(std::min(a, b), std::max(a, b));
    const auto found = std::ranges::lower_bound(m_all, wanted, {}, slotsOfEncounter);
    return found != m_all.end() && slotsOfEncounter(*found) == wanted ? &*found : nullptr;
}

/// Drops the encounters that are over, and gives the others their slots in the new frame.
void Encounters::carryOver(const FrameAudit& audit)
{
    if (m_all.empty()) return;
    const Frame& frame = audit.frame();
    std::vector<std::optional<Slot>> slotsNow(audit.recent().at(1)->objects.size());
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        if (const auto before = frame.objects[slot].active ? audit.recent().sightingOf(slot, 1) : std::nullopt)
            slotsNow[before->slot] = slot;
    }
    std::vector<Encounter> kept;
    kept.reserve(m_all.size());
    for (Encounter& encounter : m_all) {
        if (encounter.visit && encounter.visit->hasEnded) encounter.visit.reset();
        const std::optional<Slot> a = slotsNow[encounter.a];
        const std::optional<Slot> b = slotsNow[encounter.b];
        if (!a || !b || (encounter.apart && !encounter.visit && !encounter.reported)) continue;
        std::tie(encounter.a, encounter.b) = std::minmax(*a, *b);
        if (encounter.visit && *b < *a) encounter.visit->firstIsSmaller = !encounter.visit->firstIsSmaller;
        kept.push_back(encounter);
    }
    std::ranges::sort(kept, {}, slotsOfEncounter);
    m_all = std::move(kept);
}

/// Returns the pairs that may have come near each other, with those that are already followed among them.
std::vector<Encounter> Encounters::findNew(const FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    std::vector<Encounter> found;
    if (frame.rules->tolerant || audit.expectsAny()) {
        NearPairFilter filter;
        const Frame* before = audit.recent().at(1);
        if (frame.engine && before != nullptr && before->setup == frame.setup && !m_hadPiles) {
            for (const EngineObject& object : frame.engine->objects) filter.changed.push_back(object.changed);
        }
        // A pile of 32 objects has about this many pairs.
        constexpr std::ptrdiff_t missesOfAPile = 490;
        const auto isMissed = [](const Encounter& encounter) { return encounter.missedFor > 0; };
        const std::size_t most = 50'000 + 16 * frame.objects.size();
        const bool mayHavePiles =
            frame.rules->tolerant && (m_hadPiles || std::ranges::count_if(m_all, isMissed) > missesOfAPile);
        m_piles.clear();
        if (mayHavePiles) leaveOutPiles(frame, false, filter.leftOut);
        if (!listNearPairs(audit, filter, most, found)) {
            leaveOutPiles(frame, true, filter.leftOut);
            listNearPairs(audit, filter, most, found);
        }
        m_hadPiles = !m_piles.empty();
        m_piledFor = m_hadPiles ? m_piledFor + 1 : 0;
    }
    if (!frame.holds.search || (frame.bodies.empty() && frame.setup->reactions.empty())) return found;
    for (const FramePair& pair : frame.pairs) {
        if (mayBePushedApart(frame, pair.slotA, pair.slotB))
            found.push_back({pair.slotA, pair.slotB, audit.expects(pair.slotA, pair.slotB)});
    }
    return found;
}

/// Finds the piles whose pairs are not reported, and stops following their objects. With `allOfThem`, other piles are
/// left out too, since their pairs grow with the square of their size.
void Encounters::leaveOutPiles(const Frame& frame, bool allOfThem, std::vector<bool>& leftOut)
{
    leftOut.resize(frame.objects.size());
    if (frame.rules->tolerant && frame.rules->pairsAre != PairsAre::Begins) m_piles = findUnreportedPiles(frame);
    for (const std::vector<Slot>& pile : m_piles) {
        for (const Slot slot : pile) leftOut[slot] = true;
    }
    if (allOfThem) {
        constexpr std::size_t leastInAPile = 100;
        std::vector<Box> boxes;
        boxes.reserve(frame.objects.size());
        for (const FrameObject& object : frame.objects) boxes.push_back(object.box);
        for (const std::vector<std::size_t>& pile : findPilesAmong(boxes, leastInAPile, leastInAPile / 4)) {
            for (const std::size_t slot : pile) leftOut[slot] = true;
        }
    }
    std::erase_if(m_all, [&](const Encounter& encounter) { return leftOut[encounter.a] || leftOut[encounter.b]; });
}

}  // namespace broadscope
