#include "ui/panels/debug/findings_panel.h"

#include "core/analysis/finding_table.h"
#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/playback/playback.h"
#include "ui/state/debug_requests.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/navigator.h"
#include "ui/state/source_loader.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

#include <utility>

namespace broadscope::ui {
namespace {

QString lineFor(const Finding& finding)
{
    QStringList ids;
    for (const std::string& id : finding.ids) ids << qs(id);
    const QString subject = findingInfo(finding.kind).joinedBy == FindingInfo::JoinedBy::Node && finding.node
                                ? qs("node " + toText(*finding.node))
                                : ids.join(" + ");
    return qs(framesOf(finding)).section(' ', 1).replace(" to ", "–") + "  " + subject;
}

}  // namespace

FindingsPanel::FindingsPanel(Dock& dock, Document& document, Playback& playback, Navigator& navigator,
                             SourceLoader& loader, DebugRequests& requests)
    : m_dock(dock), m_playback(playback), m_navigator(navigator), m_loader(loader), m_requests(requests),
      m_tree(new QTreeWidget), m_coverage(paragraph()), m_shrink(new QPushButton(tr("Shrink to a test…")))
{
    m_tree->setAccessibleName(tr("Findings list"));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(12);
    m_tree->setMinimumHeight(40);
    m_shrink->setToolTip(plainTip(tr("Finds and saves the smallest level that still has this kind of finding.")));
    m_shrink->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_coverage);
    layout->addWidget(m_tree, 1);
    layout->addWidget(m_shrink);

    const auto goThere = [this](const QTreeWidgetItem* item) {
        if (const Finding* finding = findingOf(item)) m_navigator.goTo(Finding(*finding));
    };
    connect(m_tree, &QTreeWidget::itemClicked, this, goThere);
    connect(m_tree, &QTreeWidget::itemActivated, this, goThere);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        const Finding* finding = findingOf(item);
        m_shrink->setVisible(finding != nullptr && !finding->graze && m_playback.source().can.edit);
    });
    connect(m_shrink, &QPushButton::clicked, this, [this] {
        if (const Finding* finding = findingOf(m_tree->currentItem()))
            Q_EMIT m_requests.shrinkRequested(Finding(*finding));
    });
    onFrameThrottled(playback, this, &FindingsPanel::refresh);
    connect(&playback, &Playback::optionsChanged, this, &FindingsPanel::refresh);

    connect(&loader, &SourceLoader::backlogChanged, this, &FindingsPanel::refresh);
    connect(&document, &Document::opened, this, [this] {
        m_runFailed = false;
        refresh();
    });
    connect(&playback, &Playback::failed, this, [this] {
        m_runFailed = true;
        refresh();
    });
}

/// Updates the list. New findings are appended, and the list is rebuilt only if earlier findings have changed.
void FindingsPanel::refresh()
{
    m_playback.readSummary([this](const RunSummary& held) {
        // Until a new source has its first frame, the worker may still hold the summary of the last one.
        const RunSummary none;
        const RunSummary& summary = m_playback.frame() != nullptr ? held : none;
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
        m_runFailed = m_runFailed && summary.empty();
        m_coverage->setText(describeAuditCoverage(summary, auditStatus()));
    });
    m_dock.setStatusCount(static_cast<std::size_t>(
                              std::ranges::count_if(m_listed, [](const auto& listed) { return !listed.first.graze; })),
                          "finding");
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
    const FindingInfo& info = findingInfo(finding.kind);
    const QString title = finding.graze ? tr("Grazes · clipped corners")
                                        : QString("%1 · %2").arg(qs(info.name), qs(nameOf(info.severity)));
    group.setText(0, QString("%1 (%2)").arg(title).arg(group.childCount()));
    group.setToolTip(0, plainTip(finding.graze
                                     ? tr("Tunnelling that only clipped a corner or an edge. It is usually harmless.")
                                     : qs(info.title)));
    if (isNew) group.setExpanded(!finding.graze);
    m_listed.emplace_back(finding, item);
}

const Finding* FindingsPanel::findingOf(const QTreeWidgetItem* item) const
{
    const auto found = std::ranges::find_if(m_listed, [item](const auto& listed) { return listed.second == item; });
    return found != m_listed.end() ? &found->first : nullptr;
}

AuditStatus FindingsPanel::auditStatus() const
{
    AuditStatus status{.auditIsOn = m_playback.options().audit,
                       .runFailed = m_runFailed,
                       .hasBacklog = m_loader.hasBacklog(),
                       .canAddFaults = m_playback.source().can.edit};
    if (const auto& reading = m_playback.view().trace) {
        status.shareRead = reading->read;
        if (!reading->warnings.empty()) status.readingNote = qs(reading->warnings.back());
    }
    return status;
}

template QWidget* createPanel<FindingsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
