#include "core/analysis/event_ledger.h"

#include "core/analysis/causes.h"
#include "core/analysis/frame_audit.h"
#include "core/analysis/labels.h"
#include "core/base/text.h"
#include "core/frame/engine_state.h"

namespace broadscope {
namespace {

std::optional<Slot> firstNamed(const Frame& frame, Key name)
{
    const auto named = frame.engine->objectsNamed(name);
    return named.empty() ? std::nullopt : std::optional(named.front().slot);
}

std::vector<Slot> slotsNamedBy(const Frame& frame, KeyPair pair)
{
    std::vector<Slot> slots;
    for (const Key name : {pair.first(), pair.second()}) {
        if (const std::optional<Slot> slot = firstNamed(frame, name)) slots.push_back(*slot);
    }
    return slots;
}

bool areBothDeaf(const Frame& frame, KeyPair pair)
{
    const std::vector<Slot> slots = slotsNamedBy(frame, pair);
    return slots.size() == 2 && frame.rules->of(slots[0]).deaf && frame.rules->of(slots[1]).deaf;
}

/// Returns whether each piece of one name touches each piece of the other. It is empty if there are too many to try.
std::vector<bool> touchingPieces(const Frame& frame, KeyPair pair)
{
    const auto piecesOf = [&](Key name) {
        std::vector<oracle::WorldPiece> pieces;
        for (const EngineState::Named& named : frame.engine->objectsNamed(name)) {
            const shapes::PlacedShape shape = frame.placedShapeIn(named.slot);
            for (std::size_t index = 0; index < shape.pieceCount(); ++index)
                pieces.emplace_back(shape.piece(index), shape.now());
        }
        return pieces;
    };
    const std::vector<oracle::WorldPiece> first = piecesOf(pair.first());
    const std::vector<oracle::WorldPiece> second = piecesOf(pair.second());
    std::vector<bool> touching;
    constexpr std::size_t mostTried = 1'000'000;
    if (first.empty() || second.empty() || first.size() * second.size() > mostTried) return touching;
    const std::vector<Slot> slots = slotsNamedBy(frame, pair);
    const double tolerance = toleranceOn(frame, slots[0], slots[1]);
    for (const oracle::WorldPiece& a : first) {
        for (const oracle::WorldPiece& b : second) touching.push_back(gapBetween(a, b).distance <= tolerance);
    }
    return touching;
}

/// Returns true if, by the frame of an end event, some pieces had just come apart and others had not.
bool anotherPieceStillTouched(const RecentFrames& recent, KeyPair pair, std::size_t back)
{
    if (recent.at(back) == nullptr) return false;
    const std::vector<bool> atTheEnd = touchingPieces(*recent.at(back), pair);
    if (std::ranges::count(atTheEnd, true) == 0) return false;
    for (std::size_t earlier = back + 1; earlier <= back + recent.now().rules->lag + 1 && recent.at(earlier) != nullptr;
         ++earlier) {
        const std::vector<bool> before = touchingPieces(*recent.at(earlier), pair);
        for (std::size_t index = 0; index < before.size() && before.size() == atTheEnd.size(); ++index) {
            if (before[index] && !atTheEnd[index]) return true;
        }
    }
    return false;
}

Cause causeOfAnEarlyEnd(const Frame& frame, KeyPair pair)
{
    return provenCause(frame, ProvenCause::OtherPiece, slotsNamedBy(frame, pair),
                       "Some of their pieces had come apart, but others still touched.");
}

}  // namespace

void EventLedger::update(FrameAudit& audit)
{
    m_findings.clear();
    const Frame& frame = audit.frame();
    if (!frame.engine || !frame.engine->rules->events.any()) return;
    takeReports(audit);
    takeEvents(audit);
    for (auto entry = m_accounts.begin(); entry != m_accounts.end();) {
        Account& account = entry->second;
        judge(audit, entry->first, account);
        const bool isOver = account.open == 0 && account.unreported > frame.rules->lag;
        entry = isOver ? m_accounts.erase(entry) : std::next(entry);
    }
}

void EventLedger::takeReports(const FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    for (auto& [pair, account] : m_accounts) {
        account.wasReported = std::exchange(account.reported, false);
        account.hadEvents = false;
    }
    for (const KeyPair pair : frame.engine->pairs) {
        Account& account = m_accounts[pair];
        account.reported = true;
        if (audit.recent().joinedLate() && audit.recent().runLength() <= frame.rules->lag + 1) account.excused = true;
        const bool starts = !account.wasReported || frame.rules->pairsAre == PairsAre::Begins;
        if (starts && !frame.engine->rules->events.begins) ++account.open;
    }
}

void EventLedger::takeEvents(const FrameAudit& audit)
{
    const Frame& frame = audit.frame();
    const RecordedEvents& recorded = frame.engine->rules->events;
    // Without a list of the pairs that go on, there is no telling when the unknown past has ended.
    const bool pastIsUnknown = audit.recent().joinedLate() && (audit.recent().runLength() <= frame.rules->lag + 1 ||
                                                               frame.rules->pairsAre != PairsAre::Overlaps);
    for (const EngineEvent& event : frame.engine->events) {
        if (!(event.isBegin ? recorded.begins : recorded.ends)) continue;
        Account& account = m_accounts[event.pair];
        account.hadEvents = true;
        if (event.isBegin) {
            ++account.open;
        } else if (account.open > 0) {
            --account.open;
            if (account.reported) account.endedWhileReported = frame.number;
        } else if (!std::exchange(account.beginIsMissing, false) && !account.excused && !pastIsUnknown) {
            Finding& finding =
                add(audit, FindingKind::StrayEnd, event.pair, "got an end event, but had no begin to go with it.");
            if (account.reported && anotherPieceStillTouched(audit.recent(), event.pair, 0))
                finding.cause = causeOfAnEarlyEnd(frame, event.pair);
            account.excused = account.reported;
        }
    }
}

void EventLedger::judge(const FrameAudit& audit, KeyPair pair, Account& account)
{
    const Frame& frame = audit.frame();
    const Frames lag = frame.rules->lag;
    account.unreported = account.reported ? 0 : account.unreported + 1;
    account.withoutEnd = !account.reported && account.open > 0 ? account.withoutEnd + 1 : 0;
    const bool lacksBegin = account.reported && account.open == 0 && !account.hadEvents && !areBothDeaf(frame, pair);
    account.withoutBegin = lacksBegin ? account.withoutBegin + 1 : 0;
    if (!frame.engine->rules->events.ends && account.withoutEnd > (account.wasReported ? 0 : lag))
        account.open = account.withoutEnd = 0;
    if (frame.rules->pairsAre != PairsAre::Overlaps) return;

    if (account.withoutBegin > lag && !account.excused) {
        const bool endedEarly = account.endedWhileReported == frame.number - account.withoutBegin;
        Finding& finding =
            endedEarly
                ? add(audit, FindingKind::StrayEnd, pair, "got an end event, but the pair goes on.")
                : add(audit, FindingKind::MissingBegin, pair, "are reported as a pair, but no begin event was raised.");
        finding.frame -= lag + (endedEarly ? 1 : 0);
        if (endedEarly && anotherPieceStillTouched(audit.recent(), pair, lag + 1))
            finding.cause = causeOfAnEarlyEnd(frame, pair);
        (endedEarly ? account.excused : account.beginIsMissing) = true;
    }
    if (account.withoutEnd <= lag) return;
    // It is reported once, so that the pair's next begin and end are judged by themselves.
    account.open = 0;
    if (account.excused || areBothDeaf(frame, pair)) return;
    Finding& finding = add(audit, FindingKind::MissingEnd, pair, "are no longer a pair, but no end event was raised.");
    finding.frame -= lag;
    if (const std::vector<Slot> present = slotsNamedBy(frame, pair); present.size() < 2) {
        const Key gone = firstNamed(frame, pair.first()) ? pair.second() : pair.first();
        finding.cause = provenCause(frame, ProvenCause::Removed, present,
                                    inQuotes(frame.nameOf({gone})) + " was removed while they touched.");
    }
}

/// Adds a finding about two names, which may stand for objects that have left.
Finding& EventLedger::add(const FrameAudit& audit, FindingKind kind, KeyPair pair, const std::string& predicate)
{
    const RecentFrames& recent = audit.recent();
    Finding& finding =
        m_findings.emplace_back(audit.describe({{pair.first()}, {pair.second()}}, recent.now().view.centre(), {}));
    finding.kind = kind;
    std::vector<std::string> labels;
    for (const Identity object : finding.objects) {
        labels.push_back(inQuotes(recent.now().nameOf(object)));
        for (std::size_t back = 0; recent.at(back) != nullptr; ++back) {
            const Frame& frame = *recent.at(back);
            const std::optional<Slot> slot = firstNamed(frame, object.key);
            if (!slot) continue;
            labels.back() = labelOf(frame, *slot);
            const FrameObject& seen = frame.objects[*slot];
            finding.where = finding.types.empty() ? seen.box.centre() : nearestPoint(seen.box, finding.where);
            finding.types.push_back((*frame.setup)[seen.type].name);
            break;
        }
    }
    std::ranges::sort(finding.types);
    finding.types.erase(std::unique(finding.types.begin(), finding.types.end()), finding.types.end());
    finding.message = labels[0] + " and " + labels[1] + ' ' + predicate;
    return finding;
}

}  // namespace broadscope
