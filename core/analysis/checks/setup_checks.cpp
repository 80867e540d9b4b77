#include "core/analysis/causes.h"
#include "core/analysis/encounters.h"
#include "core/analysis/labels.h"
#include "core/analysis/late_reports.h"

#include <fmt/format.h>

#include <set>

// These find mistakes in how a game has set its objects up, where the engine does just what it was told.
namespace broadscope {
namespace {

/// Returns true if the game shows that it keeps the two apart on purpose, as it does with a shield or a pooled bullet.
bool isMeant(const RecentFrames& recent, const Encounter& it)
{
    const Frame& frame = recent.now();
    if (!frame.engine) return false;
    for (std::size_t back = 0; back <= frame.rules->lag && recent.at(back) != nullptr; ++back) {
        if (recent.at(back)->engine->lists(frame.rules->namingsOf(it.a, it.b))) return true;
    }
    return std::ranges::any_of(std::array{it.a, it.b}, [&](Slot slot) {
        const EngineObject& object = frame.engine->objects[slot];
        return frame.rules->of(slot).oneWay || object.switched ||
               (object.startedOff && frame.engine->typesSeenOn.contains(frame.objects[slot].type));
    });
}

/// Returns the share of a stretch that lies within another.
float shareWithin(float from, float length, float otherFrom, float otherLength)
{
    const float common = std::min(from + length, otherFrom + otherLength) - std::max(from, otherFrom);
    if (common < 0) return 0;
    return length > 0 ? common / length : 1;
}

struct FramesOffTheSprite {
    std::map<Identity, Frames> counts;
};

}  // namespace

void findFilteredPairs(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    auto& late = audit.memory<LateReports<FindingKind::Filtered>>();
    std::set<std::pair<TypePair, Exclusion>> noted;
    for (const Encounter& it : audit.tracked<Encounters>().all()) {
        const bool passed = it.visit && it.visit->hasEnded && it.visit->deep && it.visit->first + 1 == frame.number;
        if (!keepsApart(it.exclusion) || !(it.overlap || passed)) continue;
        const bool isAnError = it.expected && !isMeant(audit.recent(), it);
        if (!isAnError &&
            !noted.emplace(TypePair(frame.objects[it.a].type, frame.objects[it.b].type), it.exclusion).second)
            continue;
        Finding finding = audit.describePair(it.a, it.b,
                                             it.overlap ? "overlap, but are kept apart."
                                                        : "passed through each other, because they are kept apart.");
        finding.cause = causeOfExclusion(frame, it.a, it.b, it.exclusion);
        if (isAnError) finding.ownSeverity = Severity::Error;
        for (const Slot slot : {it.a, it.b}) {
            if (isAnError && frame.engine && frame.engine->objects[slot].startedOff)
                finding.excusedByTypes.push_back(frame.objects[slot].type);
        }
        late.hold(frame, it.a, it.b, std::move(finding), it.reported);
    }
    for (auto& held : late.takeThoseDue(frame)) {
        const auto isOn = [&](TypeId type) { return frame.engine->typesSeenOn.contains(type); };
        if (held.reported || std::ranges::any_of(held.finding.excusedByTypes, isOn)) held.finding.ownSeverity.reset();
        audit.report(std::move(held.finding));
    }
}

void findUnheardPairs(FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    if (!frame.engine || frame.pairsAreCandidates()) return;
    for (const FramePair& pair : frame.pairs) {
        const auto [a, b] = std::pair(pair.slotA, pair.slotB);
        if ((pair.age > 0 && frame.rules->pairsAre != PairsAre::Begins) || !goesUnheard(frame, a, b)) continue;
        Finding& finding = audit.reportPair(a, b, "began to touch, but the game did not hear of it.");
        finding.cause = causeOfSilence(frame, a, b);
        // Two solid bodies collide well enough with nobody listening.
        const bool needsNoListener =
            solidityOf(frame, a, b) == Solidity::Yes && frame.rules->of(a).deaf && frame.rules->of(b).deaf;
        if (!needsNoListener && audit.expects(a, b)) finding.ownSeverity = Severity::Error;
    }
}

void findShapesOffTheirSprites(FrameAudit& audit)
{
    constexpr Frames longEnough = 30;
    const Frame& frame = audit.frame();
    if (!frame.engine) return;
    std::map<Identity, Frames>& counts = audit.memory<FramesOffTheSprite>().counts;
    std::map<Identity, Frames> before = std::exchange(counts, {});
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const std::optional<Box>& drawn = frame.engine->objects[slot].drawn;
        const FrameObject& object = frame.objects[slot];
        if (!drawn || !object.active || frame.rules->of(slot).off) continue;
        const Box& box = object.box;
        const float share = shareWithin(box.x, box.width, drawn->x, drawn->width) *
                            shareWithin(box.y, box.height, drawn->y, drawn->height);
        if (share >= 0.5F || (counts[object.identity] = before[object.identity] + 1) < longEnough) continue;
        audit
            .report(audit.describeObject(
                slot, fmt::format("{} collides in one place and is drawn in another: {:.0f}% of its shape's bounds lie "
                                  "in its sprite, and their centres are {} apart.",
                                  labelOf(frame, slot), std::floor(100 * share),
                                  lengthText(frame, length(box.centre() - drawn->centre())))))
            .frame -= longEnough - 1;
    }
}

}  // namespace broadscope
