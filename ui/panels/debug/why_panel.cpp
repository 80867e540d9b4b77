#include "ui/panels/debug/why_panel.h"

#include "core/frame/frame.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/state/navigator.h"
#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QPainter>
#include <QVBoxLayout>

namespace broadscope::ui {

class WhyPanel::Ladder : public QWidget {
public:
    void show(const Explanation& explanation)
    {
        m_explanation = explanation;
        QStringList lines;
        for (const Explanation::Rung& rung : explanation.ladder) lines << qs(rung.title + ' ' + rung.figures);
        setAccessibleName(lines.join(". "));
        setToolTip(plainTip(lines.join('\n')));
        setFixedHeight(static_cast<int>(explanation.ladder.size()) * pitch());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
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

private:
    [[nodiscard]] int pitch() const { return fontMetrics().height() + 4; }

    void paintText(QPainter& painter, const QRect& area, const Explanation::Rung& rung, const Theme& theme) const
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

    Explanation m_explanation;
};

WhyPanel::WhyPanel(Dock& dock, Selection& selection, Playback& playback, Highlight& highlight, Navigator& navigator,
                   DebugRequests& requests)
    : m_selection(selection), m_playback(playback), m_navigator(navigator), m_requests(requests),
      m_summary(paragraph({}, Tone::Normal)), m_ladder(new Ladder), m_cause(paragraph({}, Tone::Normal)),
      m_remedy(paragraph({}, Tone::Normal)), m_goToCause(new QPushButton),
      m_shrink(new QPushButton(tr("Shrink to a test…")))
{
    setAccessibleName(tr("Why?"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_goToCause);
    buttons->addWidget(m_shrink);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(5);
    for (QWidget* part : std::initializer_list<QWidget*>{m_summary, m_ladder, m_cause}) layout->addWidget(part);
    layout->addLayout(buttons);
    layout->addWidget(m_remedy);
    layout->addStretch();

    connect(m_goToCause, &QPushButton::clicked, this, [this] { m_navigator.goToFrame(m_causeFrame.value()); });
    connect(m_shrink, &QPushButton::clicked, this,
            [this] { Q_EMIT m_requests.shrinkRequested(Finding(m_finding.value())); });
    connect(&dock, &QDockWidget::visibilityChanged, &highlight, &Highlight::setExplainsPair);
    onFrameThrottled(playback, this, &WhyPanel::refresh);
    connect(&selection, &Selection::changed, this, [this] {
        m_finding.reset();
        refresh();
    });
}

void WhyPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void WhyPanel::refresh()
{
    const std::vector<Identity>& items = m_selection.items();
    const Frame* frame = m_playback.frame().get();
    const auto isThing = [&](Identity item) {
        return frame->names->knows(item.key) && (item.isBullet() || frame->setup->findWeapon(item.key) == nullptr);
    };
    Explanation explanation;
    explanation.remedy = tr("Select two objects or bullets, with Shift-click, to see why they are or are not a pair on "
                            "this frame. Or click a finding.")
                             .toStdString();
    if (frame != nullptr && items.size() == 2 && std::ranges::all_of(items, isThing)) {
        explanation = m_playback.readSummary(
            [&](const RunSummary& summary) { return explain(*frame, items[0], items[1], &summary.patterns()); });
        if (const Finding* finding = findingOnSelection()) m_finding = *finding;
    }
    // With nothing to explain, the remedy label holds only a hint, and is greyed out.
    m_remedy->setEnabled(!explanation.summary.empty());
    m_ladder->show(explanation);
    for (const auto& [label, text] :
         {std::pair(m_summary, explanation.summary), {m_cause, explanation.cause}, {m_remedy, explanation.remedy}}) {
        label->setText(qs(text));
        label->setVisible(!text.empty());
    }
    m_causeFrame = explanation.causeFrame;
    m_goToCause->setText(tr("Go to frame %1").arg(m_causeFrame.value_or(0)));
    m_goToCause->setVisible(m_causeFrame && m_causeFrame != frame->number);
    m_shrink->setVisible(m_finding && m_playback.source().can.edit);
}

const Finding* WhyPanel::findingOnSelection() const
{
    for (const Finding& finding : m_playback.view().findings) {
        if (!finding.graze && std::ranges::is_permutation(finding.objects, m_selection.items())) return &finding;
    }
    return nullptr;
}

template QWidget* createPanel<WhyPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
