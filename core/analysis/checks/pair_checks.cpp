#include "core/analysis/causes.h"
#include "core/analysis/changed_objects.h"
#include "core/analysis/checks/tolerant_pair_checks.h"
#include "core/analysis/encounters.h"
#include "core/analysis/frame_audit.h"
#include "core/analysis/miss_patterns.h"
#include "core/analysis/near_pairs.h"
#include "core/analysis/remedies/remedies.h"
#include "core/base/text.h"

namespace broadscope {
namespace {

/// Returns true for a pair that ends the step overlapping, which spares following their paths.
bool plainlyOverlap(const Frame& frame, Slot a, Slot b)
{
    if (exclusionOf(frame, a, b) != Exclusion::None) return false;
    if (frame.trueShapeIn(a) != nullptr || frame.trueShapeIn(b) != nullptr)
        return oracle::gapAt(1, frame.placedShapeIn(a), frame.placedShapeIn(b), 0).distance < 0;
    const Box& one = frame.objects[a].box;
    const Box& other = frame.objects[b].box;
    return std::max(one.x, other.x) < std::min(one.right(), other.right()) &&
           std::max(one.y, other.y) < std::min(one.bottom(), other.bottom());
}

struct GhostMemory {
    bool lastFrameHadNone = false;
};

}  // namespace

void findMissedPairs(FrameAudit& audit)
{
    if (audit.frame().rules->tolerant) return findLastingMisses(audit);
    for (const UnreportedPairs::Pair& pair : audit.unreported().missed) {
        const std::string how = pair.overlap.atEnd == OverlapResult::Certainty::Yes ? "overlap" : "met during the step";
        Finding& finding = audit.reportPair(pair.a, pair.b, how + ", and the pair was not reported.");
        const bool byAnEngine = !engineOf(audit.frame()).empty();
        if (audit.frame().holds.gameDetails && !byAnEngine) finding.traits = traitsOf(audit.frame(), pair.a, pair.b);
        if (!audit.frame().poses.empty() || byAnEngine) finding.cause = causeOfMiss(audit.frame(), pair.a, pair.b);
    }
}

void findTunnelling(FrameAudit& audit)
{
    if (audit.frame().rules->tolerant) return findUnreportedVisits(audit);
    for (const UnreportedPairs::Pair& pair : audit.unreported().tunnelled) {
        const std::string how = pair.overlap.deep ? "passed through each other" : "grazed each other";
        Finding& finding = audit.reportPair(pair.a, pair.b, how + " between two frames.");
        finding.graze = !pair.overlap.deep;
        if (finding.graze) continue;
        finding.cause = causeOfTunnelling(audit.frame(), pair.a, pair.b);
        if (audit.expects(pair.a, pair.b)) finding.ownSeverity = Severity::Error;
    }
}

void findPiles(FrameAudit& audit)
{
    constexpr std::size_t mostNamed = 8;
    const Frame& frame = audit.frame();
    if (frame.rules->tolerant && audit.tracked<Encounters>().piledFor() <= frame.rules->lag) return;
    for (const std::vector<Slot>& pile :
         frame.rules->tolerant ? audit.tracked<Encounters>().piles() : audit.unreported().piles) {
        std::vector<Identity> named;
        for (const Slot slot : std::span(pile).first(std::min(mostNamed, pile.size())))
            named.push_back(frame.objects[slot].identity);
        const Box& box = frame.objects[pile.front()].box;
        const Box shown = frame.holds.gameDetails ? frame.game->rules.inGameUnits(box) : box;
        audit.report(std::move(named), box.centre(),
                     counted(pile.size(), "object") + ", such as " + inQuotes(frame.nameIn(pile.front())) +
                         ", lie in a pile at (" + roughly(shown.x) + ", " + roughly(shown.y) +
                         "), and their pairs were not reported. If they are parked there while not in use, as pooled "
                         "bullets often are, send only the objects that are in play.");
    }
}

void findGhostPairs(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    audit.reportFlaws(GameSnapshot::Flaw::Kind::SelfPair);
    if (frame.rules->tolerant) return findDistantPairs(audit);
    if (frame.pairsAreCandidates()) return;
    bool& hadNone = audit.memory<GhostMemory>().lastFrameHadNone;
    const auto& changed = audit.tracked<ChangedObjects>();
    // A pair that was right on the last frame, and whose objects have not changed, is still right.
    const bool trustsTheLast = std::exchange(hadNone, true) && !changed.list().empty();
    std::vector<bool> isNew(trustsTheLast ? frame.pairs.size() : 0);
    if (trustsTheLast) {
        forEachPairNotAmong(frame.pairs, audit.recent().at(1)->pairs, [&](const FramePair& pair) {
            isNew[static_cast<std::size_t>(&pair - frame.pairs.data())] = true;
        });
    }
    for (std::size_t index = 0; index < frame.pairs.size(); ++index) {
        const Slot a = frame.pairs[index].slotA;
        const Slot b = frame.pairs[index].slotB;
        prefetchObject(frame, frame.pairs[std::min(index + 8, frame.pairs.size() - 1)].slotB);
        if (index > 0 && frame.pairs[index - 1].slotA == a && frame.pairs[index - 1].slotB == b) continue;
        if ((trustsTheLast && !isNew[index] && changed.neitherHas(a, b)) || plainlyOverlap(frame, a, b)) continue;
        if (pairCertainty(frame, a, b, overlapOn(frame, a, b)) != OverlapResult::Certainty::No) continue;
        audit.reportPair(a, b, "were reported, but are no pair.");
        hadNone = false;
    }
}

void findDuplicatePairs(FrameAudit& audit)
{
    const std::vector<FramePair>& pairs = audit.frame().pairs;
    for (std::size_t index = 1; index < pairs.size(); ++index) {
        if (pairs[index - 1].slotA == pairs[index].slotA && pairs[index - 1].slotB == pairs[index].slotB)
            audit.reportPair(pairs[index].slotA, pairs[index].slotB, "were reported more than once in one frame.");
    }
}

}  // namespace broadscope
