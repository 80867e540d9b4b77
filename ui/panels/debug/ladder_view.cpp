#include "ui/panels/debug/ladder_view.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QPainter>

namespace broadscope::ui {

LadderView::LadderView()
{
    setAccessibleName(QObject::tr("Ladder"));
}

void LadderView::display(const Explanation& explanation)
{
    m_explanation = explanation;
    const QStringList verdicts{QObject::tr("Not tested"), QObject::tr("Passed"), QObject::tr("Stopped")};
    QStringList lines;
    for (const Explanation::Rung& rung : explanation.ladder) {
        lines << verdicts.at(static_cast<int>(rung.verdict)) + ": " +
                     qs(rung.title + (rung.figures.empty() ? "" : " (" + rung.figures + ')'));
    }
    setAccessibleDescription(lines.join(". "));
    setToolTip(plainTip(lines.join('\n')));
    setFixedHeight(static_cast<int>(explanation.ladder.size()) * pitch());
    setVisible(!explanation.ladder.empty());
    update();
}

void LadderView::paintEvent(QPaintEvent* /*event*/)
{
    using Verdict = Explanation::Rung::Verdict;
    const Theme& theme = Theme::of(QApplication::palette());
    const QColor stopped =
        m_explanation.wrong || m_explanation.stage == DecidingStage::Tunnelled ? theme.finding : theme.accent;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRect row(0, 0, width(), pitch());
    for (const Explanation::Rung& rung : m_explanation.ladder) {
        const QPointF mark(9, row.center().y() + 1);
        if (rung.verdict == Verdict::Stopped) {
            painter.fillRect(row, faded(stopped, 0.18));
            painter.setPen(QPen(stopped, 1.6));
            painter.drawLines({QLineF(-3, -3, 3, 3).translated(mark), QLineF(-3, 3, 3, -3).translated(mark)});
        } else if (rung.verdict == Verdict::Passed) {
            painter.setPen(QPen(theme.contact, 1.6));
            painter.drawPolyline(QPolygonF({QPointF(-4, 0), QPointF(-1, 3), QPointF(4, -3)}).translated(mark));
        } else {
            painter.setPen(QPen(theme.muted, 1.2));
            painter.drawLine(QLineF(-3, 0, 3, 0).translated(mark));
        }
        paintText(painter, row.adjusted(20, 0, -3, 0), rung, theme);
        row.translate(0, pitch());
    }
}

/// A long ladder is set closer, to leave room for the cause under it on a small screen.
int LadderView::pitch() const
{
    return fontMetrics().height() + (m_explanation.ladder.size() > 7 ? 1 : 4);
}

void LadderView::paintText(QPainter& painter, const QRect& area, const Explanation::Rung& rung,
                           const Theme& theme) const
{
    constexpr int flags = Qt::AlignVCenter | Qt::TextSingleLine;
    const QString title = fontMetrics().elidedText(qs(rung.title), Qt::ElideMiddle, area.width());
    painter.setFont(font());
    painter.setPen(rung.verdict == Explanation::Rung::Verdict::NotReached ? theme.muted : theme.text);
    painter.drawText(area, flags, title);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    painter.setPen(theme.muted);
    const int room = area.width() - fontMetrics().horizontalAdvance(title) - 6;
    painter.drawText(area, flags | Qt::AlignRight,
                     painter.fontMetrics().elidedText(qs(rung.figures), Qt::ElideLeft, room));
}

}  // namespace broadscope::ui
