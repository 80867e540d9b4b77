#include "ui/panels/timeline/time_view.h"

#include "core/analysis/finding_table.h"
#include "core/frame/frame.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/navigator.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <utility>

namespace broadscope::ui {

TimeView::TimeView(Playback& playback, Navigator& navigator, StatusMessages& messages)
    : m_playback(playback), m_navigator(navigator), m_messages(messages)
{
    setFocusPolicy(Qt::TabFocus);
    onFrameThrottled(playback, this, &TimeView::handleNewFrame);
    connect(&playback, &Playback::optionsChanged, this, qOverload<>(&QWidget::update));
}

QString TimeView::tipAt(QPoint point, const RunSummary& summary) const
{
    if (const Finding* finding = markAt(point, summary))
        return QString("%1, %2: %3").arg(qs(nameOf(finding->kind)), qs(framesOf(*finding)), qs(finding->message));
    for (const RunSummary::Note& note : summary.notes()) {
        if (std::abs(m_axis.middleOf(note.frame) - point.x()) <= 3)
            return tr("Frame %1: %2").arg(note.frame).arg(qs(note.text));
    }
    for (const FrameRange& gap : summary.gaps()) {
        if (gap.contains(m_axis.frameAt(point.x())))
            return tr("The game dropped frames %1 to %2.").arg(gap.first).arg(gap.last);
    }
    return tr("Frame %1\nClick or drag to go there. The wheel zooms, and Shift-drag marks a range to loop.")
        .arg(m_axis.frameAt(point.x()));
}

bool TimeView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto& help = dynamic_cast<QHelpEvent&>(*event);
    const QString tip = m_playback.readSummary([&](const RunSummary& summary) { return tipAt(help.pos(), summary); });
    QToolTip::showText(help.globalPos(), plainTip(tip), this);
    return true;
}

void TimeView::paintEvent(QPaintEvent* /*event*/)
{
    const Frame* frame = m_playback.frame().get();
    if (frame == nullptr) return;
    const Theme& theme = Theme::of(QApplication::palette());
    QPainter painter(this);
    const bool showsTime = m_playback.readSummary([&](const RunSummary& summary) {
        if (summary.empty()) return true;
        m_axis.fit(summary.range(), gutter(), width() - 8);
        paintContent(painter, summary, theme);
        if (!hasRows(summary)) return false;
        painter.setClipRect(gutter() - 5, 0, width(), height());
        paintMarks(painter, summary, theme);
        return true;
    });
    if (!showsTime) return;
    if (const std::optional<FrameRange> loop = m_playback.options().loop) {
        const QRectF range(QPointF(m_axis.startOf(loop->first), 0), QPointF(m_axis.startOf(loop->last + 1), height()));
        painter.fillRect(range & rect(), faded(theme.accent, 0.22));
    }
    painter.fillRect(QRectF(m_axis.middleOf(frame->number) - 1, 0, 2, height()),
                     hasFocus() ? theme.accent : theme.text);
}

void TimeView::mousePressEvent(QMouseEvent* event)
{
    const QPoint point = event->position().toPoint();
    if (event->button() == Qt::MiddleButton) m_panFrom = point.x();
    if (event->button() != Qt::LeftButton || point.x() < gutter() - 5) return;
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_loopFrom = m_axis.frameAt(point.x());
        return m_playback.changeOptions([](RunOptions& options) { options.loop.reset(); });
    }
    const std::optional<Finding> marked = m_playback.readSummary([&](const RunSummary& summary) {
        const Finding* finding = markAt(point, summary);
        return finding != nullptr ? std::optional(*finding) : std::nullopt;
    });
    if (marked) return m_navigator.goTo(*marked);
    m_scrubbing = true;
    m_playback.seek(m_axis.frameAt(point.x()));
}

void TimeView::mouseMoveEvent(QMouseEvent* event)
{
    const double x = event->position().x();
    if (m_scrubbing) m_playback.seek(m_axis.frameAt(x));
    if (m_panFrom) m_axis.panBy(x - *std::exchange(m_panFrom, x));
    if (m_loopFrom) {
        const FrameNumber last = m_playback.view().held.last;
        const FrameRange range{std::min({*m_loopFrom, m_axis.frameAt(x), last}),
                               std::min(std::max(*m_loopFrom, m_axis.frameAt(x)), last)};
        m_playback.changeOptions([&](RunOptions& options) {
            options.loop = range.first < range.last ? std::optional(range) : std::nullopt;
        });
    }
    update();
}

void TimeView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    const std::optional<FrameRange> loop = m_playback.options().loop;
    if (m_loopFrom && loop) {
        m_playback.seek(loop->first);
        m_messages.show(tr("Play now loops frames %1 to %2. Shift-click the timeline to stop looping.")
                            .arg(loop->first)
                            .arg(loop->last));
    }
    m_scrubbing = false;
    m_loopFrom.reset();
    m_panFrom.reset();
}

void TimeView::wheelEvent(QWheelEvent* event)
{
    if (event->position().x() < gutter()) return event->ignore();
    if (event->angleDelta().x() != 0) m_axis.panBy(event->angleDelta().x() / 2.0);
    if (event->angleDelta().y() != 0)
        m_axis.zoomAbout(event->position().x(), std::pow(1.4, event->angleDelta().y() / 120.0));
    update();
}

void TimeView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left) return m_playback.stepBack();
    if (event->key() == Qt::Key_Right) return m_playback.step();
    QWidget::keyPressEvent(event);
}

/// Returns the most severe finding whose mark is under the pointer. Ties go to the nearest.
const Finding* TimeView::markAt(QPoint point, const RunSummary& summary) const
{
    if (point.y() > markHeight + 1) return nullptr;
    const auto rank = [&](const Finding& finding) {
        return std::pair(finding.rank(), std::abs(m_axis.middleOf(finding.frame) - point.x()));
    };
    const Finding* best = nullptr;
    for (const Finding& finding : summary.log().findings()) {
        if (!finding.isHarmless() && rank(finding).second <= 5 && (best == nullptr || rank(finding) < rank(*best)))
            best = &finding;
    }
    return best;
}

void TimeView::paintMarks(QPainter& painter, const RunSummary& summary, const Theme& theme) const
{
    std::vector<FrameRange> notAudited = summary.unchecked();
    if (const std::optional<FrameRange> awaiting = summary.awaitingAudit()) notAudited.push_back(*awaiting);
    for (const FrameRange& range : notAudited) {
        const QRectF band(QPointF(m_axis.startOf(range.first), 2),
                          QPointF(m_axis.startOf(range.last + 1) + 0.5, markHeight - 1));
        painter.fillRect(band & rect(), QBrush(theme.muted, Qt::Dense5Pattern));
    }
    if (m_playback.source().holds.gameDetails) paintGameMarks(painter, summary, theme);
    std::map<int, const Finding*> mostSevere;
    for (const Finding& finding : summary.log().findings()) {
        if (finding.isHarmless() || !m_axis.shown().contains(finding.frame)) continue;
        const Finding*& marked = mostSevere.try_emplace(qRound(m_axis.middleOf(finding.frame)), &finding).first->second;
        if (finding.rank() < marked->rank()) marked = &finding;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [x, finding] : mostSevere) {
        // A minor finding gets only a small tick, because there can be enough of them to hide a missed pair.
        if (findingInfo(finding->kind).isMinor) {
            painter.fillRect(x, 0, 1, 3, theme.finding);
            continue;
        }
        painter.setPen(QPen(theme.finding, 1));
        painter.setBrush(finding->isError() ? theme.finding : theme.panel);
        painter.drawPolygon(QPolygonF({QPointF(x - 4, 0.5), QPointF(x + 4, 0.5), QPointF(x, markHeight - 1)}));
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void TimeView::paintGameMarks(QPainter& painter, const RunSummary& summary, const Theme& theme) const
{
    for (const FrameRange& gap : summary.gaps()) {
        const QRectF band = QRectF(QPointF(m_axis.startOf(gap.first), contentTop()),
                                   QPointF(m_axis.startOf(gap.last + 1) + 0.5, height())) &
                            rect();
        painter.fillRect(band, theme.panel);
        painter.fillRect(band, QBrush(theme.muted, Qt::BDiagPattern));
    }
    int x = static_cast<int>(m_axis.left());
    for (const float errors :
         m_axis.peaks([&](FrameNumber number) { return summary[number].hasErrors ? 1.0F : 0.0F; }, summary.stride()))
        painter.fillRect(x++, 0, 1, errors > 0 ? 3 : 0, theme.finding);
    for (const RunSummary::Note& note : summary.notes()) {
        if (m_axis.shown().contains(note.frame))
            painter.fillRect(QRectF(m_axis.middleOf(note.frame) - 2, height() - 5, 4, 4), theme.text);
    }
}

void TimeView::handleNewFrame()
{
    m_axis.fit(m_playback.view().held, gutter(), width() - 8);
    if (m_playback.frame() != nullptr) m_axis.keepInView(m_playback.frame()->number);
    update();
}

}  // namespace broadscope::ui
