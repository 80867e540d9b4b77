#include "ui/panels/debug/audit_coverage.h"

#include "core/base/text.h"
#include "core/history/run_summary.h"
#include "ui/theme/wording.h"

#include <QObject>
#include <QStringList>

#include <algorithm>
#include <span>
#include <vector>

namespace broadscope::ui {
namespace {

/// Returns the frames in the summary that were neither left out by the audit so far nor dropped by the game.
std::vector<FrameRange> auditedRanges(const RunSummary& summary)
{
    if (summary.empty()) return {};
    std::vector<FrameRange> holes = summary.unchecked();
    if (summary.awaitingAudit()) holes.push_back(summary.awaitingAudit().value());
    holes.insert(holes.end(), summary.gaps().begin(), summary.gaps().end());
    std::ranges::sort(holes, {}, &FrameRange::first);

    std::vector<FrameRange> audited;
    FrameNumber next = summary.range().first;
    for (const FrameRange& hole : holes) {
        if (hole.first > next) audited.push_back({next, hole.first - 1});
        next = std::max(next, hole.last + 1);
    }
    // The summary lists only so many gaps. If it has left some out, any frame after the last listed gap may be missing.
    FrameNumber listedDrops = 0;
    for (const FrameRange& gap : summary.gaps()) listedDrops += gap.last - gap.first + 1;
    if (listedDrops < summary.framesDropped()) {
        std::erase_if(audited, [&](const FrameRange& range) { return range.last > summary.gaps().back().last; });
    } else if (next <= summary.range().last) {
        audited.push_back({next, summary.range().last});
    }
    return audited;
}

/// Returns "frame 3" or "frames 0–9, 20–30". Of many ranges it names the latest three, and counts the rest.
QString listFrameRanges(std::span<const FrameRange> ranges)
{
    constexpr std::size_t mostNamed = 3;
    if (ranges.size() == 1 && ranges[0].first == ranges[0].last) return QObject::tr("frame %1").arg(ranges[0].first);
    QStringList named;
    for (const FrameRange& range : ranges.last(std::min(mostNamed, ranges.size())))
        named << (range.first == range.last ? QString::number(range.first)
                                            : QString("%1–%2").arg(range.first).arg(range.last));
    QString text = QObject::tr("frames %1").arg(named.join(", "));
    if (ranges.size() > mostNamed)
        text += QObject::tr(" and %1").arg(qs(counted(ranges.size() - mostNamed, "earlier range")));
    return text;
}

/// Returns a sentence for each reason that some frames have not been audited.
QStringList describeUnaudited(const RunSummary& summary, const AuditStatus& status)
{
    QStringList sentences;
    if (!summary.unchecked().empty()) {
        const QString why = status.auditIsOn ? QObject::tr("the audit was off") : QObject::tr("the audit is off");
        sentences << QObject::tr("Not checked, because %1: %2.").arg(why, listFrameRanges(summary.unchecked()));
    } else if (!status.auditIsOn) {
        sentences << QObject::tr("The audit is off, so new frames are not checked.");
    }
    if (const std::optional<FrameRange> awaiting = summary.awaitingAudit())
        sentences << QObject::tr("It runs behind play, and has %1 still to check.")
                         .arg(qs(counted(static_cast<std::size_t>(awaiting->last - awaiting->first + 1), "frame")));
    if (summary.framesDropped() > 0)
        sentences << QObject::tr("The game dropped %1, which could not be checked.")
                         .arg(qs(counted(static_cast<std::size_t>(summary.framesDropped()), "frame")));
    if (status.shareRead)
        sentences << QObject::tr("The trace is still being read: %1% so far.").arg(qRound(100 * *status.shareRead));
    if (status.hasBacklog) sentences << QObject::tr("The game has sent data that has not been checked yet.");
    if (!status.readingNote.isEmpty()) sentences << QObject::tr("Note on the trace: %1.").arg(status.readingNote);
    return sentences;
}

}  // namespace

QString describeAuditCoverage(const RunSummary& summary, const AuditStatus& status)
{
    if (status.runFailed) return QObject::tr("The run stopped with an error, and its audit results were lost.");
    if (status.shareRepeated)
        return QObject::tr("The recording is being audited again: %1% so far.")
            .arg(qRound(100 * *status.shareRepeated));

    const std::vector<FrameRange> audited = auditedRanges(summary);
    const bool foundNothing = !audited.empty() && summary.log().unlisted() == 0 &&
                              std::ranges::all_of(summary.log().findings(), &Finding::isHarmless);
    const QStringList unaudited = describeUnaudited(summary, status);
    QStringList sentences;
    if (audited.empty()) {
        sentences << QObject::tr("No frame has been audited yet.");
    } else {
        sentences << (foundNothing ? QObject::tr("The audit found nothing wrong in %1.")
                                   : QObject::tr("The audit has checked %1."))
                         .arg(listFrameRanges(audited));
    }
    sentences << unaudited;
    if (summary.log().unlisted() > 0)
        sentences
            << QObject::tr("%1 more findings were counted, but not listed.").arg(figure(summary.log().unlisted()));
    if (foundNothing && unaudited.isEmpty() && status.canAddFaults)
        sentences << QObject::tr("Switch on a fault in the Faults panel to see one caught.");
    return sentences.join(' ');
}

}  // namespace broadscope::ui
