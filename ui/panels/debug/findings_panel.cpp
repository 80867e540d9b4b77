#include "ui/panels/debug/findings_panel.h"

#include "core/base/text.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

#include <utility>

namespace broadscope::ui {
namespace {

QString lineFor(const Finding& finding)
{
    QStringList ids;
    for (const std::string& id : finding.ids) ids << qs(id);
    const QString subject =
        finding.kind == FindingKind::StalePcl && finding.node ? qs("node " + toText(*finding.node)) : ids.join(" + ");
    return qs(framesOf(finding)).section(' ', 1).replace(" to ", "–") + "  " + subject;
}

}  // namespace

FindingsPanel::FindingsPanel(Session& session)
    : m_session(session), m_tree(new QTreeWidget), m_coverage(paragraph()),
      m_shrink(new QPushButton(tr("Shrink to a test…")))
{
    m_tree->setAccessibleName(tr("Findings list"));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(12);
    m_tree->setMinimumHeight(40);
    m_shrink->setToolTip(plainTip(tr("Saves the smallest level that still has this kind of finding.")));
    m_shrink->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_coverage);
    layout->addWidget(m_tree, 1);
    layout->addWidget(m_shrink);

    const auto goThere = [this](const QTreeWidgetItem* item) {
        if (const Finding* finding = findingOf(item)) m_session.goTo(Finding(*finding));
    };
    connect(m_tree, &QTreeWidget::itemClicked, this, goThere);
    connect(m_tree, &QTreeWidget::itemActivated, this, goThere);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        const Finding* finding = findingOf(item);
        m_shrink->setVisible(finding != nullptr && !finding->graze && !m_session.trace());
    });
    connect(m_shrink, &QPushButton::clicked, this, [this] {
        if (const Finding* finding = findingOf(m_tree->currentItem()))
            Q_EMIT m_session.shrinkRequested(Finding(*finding));
    });
    connect(&session, &Session::figuresChanged, this, &FindingsPanel::refresh);
    connect(&session.playback, &Playback::optionsChanged, this, &FindingsPanel::refresh);
}

/// Findings are mostly added at the end, so the list is rebuilt only when the run has gone another way.
void FindingsPanel::refresh()
{
    m_session.playback.readSummary([this](const RunSummary& summary) {
        const std::vector<Finding>& findings = summary.log().findings();
        const auto same = [](const auto& listed, const Finding& finding) {
            return listed.first.frame == finding.frame && listed.first.message == finding.message;
        };
        if (findings.size() < m_listed.size() ||
            !std::equal(m_listed.begin(), m_listed.end(), findings.begin(), same)) {
            m_listed.clear();
            m_groups.clear();
            m_tree->clear();
        }
        for (std::size_t i = 0; i < findings.size(); ++i) {
            if (i == m_listed.size()) list(findings[i]);
            if (std::exchange(m_listed[i].first.lastFrame, findings[i].lastFrame) != findings[i].lastFrame)
                m_listed[i].second->setText(0, lineFor(findings[i]));
        }
        m_coverage->setText(coverage(summary));
    });
    Q_EMIT countChanged(static_cast<std::size_t>(
        std::ranges::count_if(m_listed, [](const auto& listed) { return !listed.first.graze; })));
}

void FindingsPanel::list(const Finding& finding)
{
    const auto [entry, isNew] = m_groups.try_emplace({finding.graze, rankOf(finding.kind)});
    if (isNew) {
        entry->second = new QTreeWidgetItem;
        m_tree->insertTopLevelItem(static_cast<int>(std::distance(m_groups.begin(), entry)), entry->second);
        QFont bold = font();
        bold.setWeight(finding.graze ? QFont::Normal : QFont::DemiBold);
        entry->second->setFont(0, bold);
    }
    QTreeWidgetItem& group = *entry->second;
    auto* item = new QTreeWidgetItem(&group, {lineFor(finding)});
    item->setToolTip(0, plainTip(qs(finding.message)));
    const QString severity = isError(finding.kind) ? tr("error") : tr("warning");
    const QString title =
        finding.graze ? tr("Mere grazes") : QString("%1 · %2").arg(qs(nameOf(finding.kind)), severity);
    group.setText(0, QString("%1 (%2)").arg(title).arg(group.childCount()));
    if (isNew) group.setExpanded(!finding.graze);
    m_listed.emplace_back(finding, item);
}

const Finding* FindingsPanel::findingOf(const QTreeWidgetItem* item) const
{
    const auto found = std::ranges::find_if(m_listed, [item](const auto& listed) { return listed.second == item; });
    return found != m_listed.end() ? &found->first : nullptr;
}

QString FindingsPanel::coverage(const RunSummary& summary) const
{
    QStringList gaps;
    for (const FrameRange& range :
         std::span(summary.unchecked()).last(std::min<std::size_t>(3, summary.unchecked().size()))) {
        gaps << QString("%1–%2").arg(range.first).arg(range.last);
    }
    QString text = tr("Every frame has been audited.");
    if (!gaps.isEmpty()) {
        const QString why =
            m_session.playback.options().audit ? tr("the audit was off, or could not keep up") : tr("the audit is off");
        text = tr("Not checked, because %1: frames %2").arg(why, gaps.join(", "));
        text +=
            summary.unchecked().size() > 3 ? tr(" and %1 earlier stretches.").arg(summary.unchecked().size() - 3) : ".";
    }
    if (const std::optional<RunView::Trace>& trace = m_session.playback.view().trace; trace && trace->read)
        text = tr("Auditing the trace: %1%.").arg(qRound(100 * *trace->read));
    if (m_session.trace() && summary.empty()) return tr("What the audit finds in the game's frames shows here.");
    if (summary.framesDropped() > 0)
        text += tr(" The game dropped %1, which the timeline shows as gaps.")
                    .arg(qs(counted(static_cast<std::size_t>(summary.framesDropped()), "frame")));
    if (summary.log().unlisted() > 0)
        text += tr(" %1 more findings were only counted.").arg(figure(summary.log().unlisted()));
    return m_listed.empty() && gaps.isEmpty()
               ? text + tr(" Nothing is wrong so far.") +
                     (m_session.trace() ? QString() : tr(" Switch on a fault to see one caught."))
               : text;
}

}  // namespace broadscope::ui
