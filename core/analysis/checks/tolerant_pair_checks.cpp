#include "core/analysis/checks/tolerant_pair_checks.h"

#include "core/analysis/causes.h"
#include "core/analysis/encounters.h"
#include "core/analysis/labels.h"
#include "core/analysis/late_reports.h"
#include "core/analysis/miss_patterns.h"

namespace broadscope {
namespace {

/// Returns true if `holds(distance)` with either object as it was on each of the frames of the lag. An engine that
/// reports late may have tested one object's new place against the other's old one.
template <typename Holds>
bool holdsWithEitherLate(const RecentFrames& recent, Slot a, Slot b, Holds holds)
{
    const Frame& frame = recent.now();
    for (std::size_t back = 1; back <= frame.rules->lag; ++back) {
        for (const auto& [late, other] : {std::pair(a, b), std::pair(b, a)}) {
            const auto then = recent.sightingOf(late, back);
            if (!then) return false;
            const shapes::PlacedShape shape = shapeBeside(*then->frame, then->slot, frame.objects[other].box);
            if (!holds(oracle::gapAt(1, frame.placedShapeIn(other), shape).distance)) return false;
        }
    }
    return true;
}

/// Returns how far an object's step differs from what its velocity says. Its true way may stray from its path that far.
double doubtOf(const RecentFrames& recent, Slot slot, std::size_t back)
{
    const auto end = recent.sightingOf(slot, back);
    const auto start = recent.sightingOf(slot, back + 1);
    if (!end || !start) return 0;
    const std::optional<Vec2> before = start->frame->engine->objects[start->slot].velocity;
    const std::optional<Vec2> after = end->frame->engine->objects[end->slot].velocity;
    if (!before || !after) return 0;
    const shapes::Point step = end->frame->placedShapeIn(end->slot).travel();
    const auto errorOf = [&](Vec2 velocity) {
        return length(step - shapes::Point::of(velocity) * end->frame->engine->dt);
    };
    return std::max(errorOf(*before), errorOf(*after));
}

bool cannotHaveMet(const RecentFrames& recent, Slot a, Slot b)
{
    const double tolerance = toleranceOn(recent.now(), a, b);
    for (std::size_t back = 0; back <= recent.now().rules->lag; ++back) {
        if (!recent.hasPath(a, back) || !recent.hasPath(b, back)) return false;
        const RecentFrames::Sighting one = recent.sightingOf(a, back).value();
        const RecentFrames::Sighting other = recent.sightingOf(b, back).value();
        const double reach = tolerance + doubtOf(recent, a, back) + doubtOf(recent, b, back);
        const shapes::PlacedShape second = shapeBeside(*other.frame, other.slot, one.frame->objects[one.slot].box);
        if (oracle::comesWithin(one.frame->placedShapeIn(one.slot), second, reach) != oracle::Certainty::No)
            return false;
    }
    return holdsWithEitherLate(recent, a, b, [tolerance](double distance) { return distance > tolerance; });
}

bool isGhost(const RecentFrames& recent, KeyPair pair)
{
    const Frame& frame = recent.now();
    const EngineState& engine = *frame.engine;
    for (const EngineState::Named& a : engine.objectsNamed(pair.first())) {
        for (const EngineState::Named& b : engine.objectsNamed(pair.second())) {
            if (a.slot == b.slot || !frame.objects[a.slot].active || !frame.objects[b.slot].active ||
                !cannotHaveMet(recent, a.slot, b.slot))
                return false;
        }
    }
    return true;
}

/// An engine that reports late also tests a new candidate late, so the broad phase must have proposed it `lag` ago.
bool wasProposedLate(const RecentFrames& recent, Slot a, Slot b)
{
    const CollisionRules& rules = *recent.now().rules;
    const Frame* then = recent.at(static_cast<std::size_t>(rules.lag));
    return then != nullptr && then->engine && !then->engine->proposes(rules.namingsOf(a, b)).value_or(true);
}

}  // namespace

void findLastingMisses(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    const Frames lag = frame.rules->lag;
    for (const Encounter& it : audit.tracked<Encounters>().all()) {
        if (it.missedFor <= lag || (frame.rules->pairsAre == PairsAre::Begins && it.reportedSinceApart)) continue;
        const double tolerance = toleranceOn(frame, it.a, it.b);
        if (!holdsWithEitherLate(audit.recent(), it.a, it.b,
                                 [tolerance](double distance) { return distance < -tolerance; }))
            continue;
        Finding& finding = audit.reportPair(it.a, it.b, "overlap, and the pair was not reported.");
        finding.frame -= lag;
        finding.cause = causeOfMiss(frame, it.a, it.b, wasProposedLate(audit.recent(), it.a, it.b));
        // The patterns tell of mistakes in a home-made search, which a known engine does not have.
        if (!finding.cause && frame.engine->rules->engine.empty()) finding.traits = traitsOf(frame, it.a, it.b);
    }
}

void findUnreportedVisits(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    auto& late = audit.memory<LateReports<FindingKind::Tunnelled>>();
    for (const Encounter& it : audit.tracked<Encounters>().all()) {
        if (!it.visit || !it.visit->hasEnded || !it.visit->owed || it.visit->reported ||
            frame.number - it.visit->first > frame.rules->lag + 1)
            continue;
        const std::string how = it.visit->deep ? "passed through each other" : "grazed each other";
        Finding finding = audit.describePair(it.a, it.b, how + ", and the pair was not reported.");
        finding.frame = it.visit->first + 1;
        finding.graze = !it.visit->deep;
        finding.cause = causeOfTunnelling(frame, it.a, it.b);
        if (finding.graze || it.expected) finding.ownSeverity = finding.graze ? Severity::Note : Severity::Error;
        late.hold(frame, it.a, it.b, std::move(finding), false);
    }
    for (auto& held : late.takeThoseDue(frame)) {
        if (!held.reported) audit.report(std::move(held.finding));
    }
}

void findDistantPairs(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    if (frame.pairsAreCandidates()) return;
    const auto& encounters = audit.tracked<Encounters>();
    for (const FramePair& pair : frame.pairs) {
        const Encounter* near = encounters.find(pair.slotA, pair.slotB);
        if (near != nullptr && !near->apart) continue;
        const Namings namings = frame.rules->namingsOf(pair.slotA, pair.slotB);
        const auto isHeld = [&](KeyPair naming) {
            return std::ranges::any_of(frame.engine->contactsOf(naming), &EngineContact::held);
        };
        const auto isSound = [&](KeyPair naming) {
            return std::ranges::binary_search(frame.engine->pairs, naming) && !isGhost(audit.recent(), naming);
        };
        if (std::ranges::any_of(namings, isHeld) || !cannotHaveMet(audit.recent(), pair.slotA, pair.slotB) ||
            std::ranges::any_of(namings, isSound))
            continue;
        audit.reportPair(pair.slotA, pair.slotB,
                         "were reported, but are " + lengthText(frame, gapOn(frame, pair.slotA, pair.slotB).distance) +
                             " apart.");
    }
}

}  // namespace broadscope
