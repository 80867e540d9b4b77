#include "ui/panels/debug/findings_panel.h"

#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/debug/keep_finding_button.h"
#include "ui/panels/debug/mistake_list.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/navigator.h"
#include "ui/state/source_loader.h"
#include "ui/theme/wording.h"

#include <QVBoxLayout>

#include <utility>

namespace broadscope::ui {
namespace {

/// Returns the run's findings, with the likely cause added to each miss that has one.
std::vector<Finding> findingsWithCauses(const RunSummary& summary)
{
    std::vector<Finding> findings = summary.log().findings();
    for (Finding& finding : findings) {
        if (finding.cause || !finding.traits) continue;
        if (const std::optional<LikelyCause> likely = summary.patterns().causeOf(*finding.traits))
            finding.cause = likely->asCause();
    }
    return findings;
}

}  // namespace

FindingsPanel::FindingsPanel(Dock& dock, Document& document, Playback& playback, Navigator& navigator,
                             SourceLoader& loader, DebugRequests& requests)
    : m_dock(dock), m_playback(playback), m_loader(loader), m_list(new MistakeList), m_coverage(paragraph()),
      m_keep(new KeepFindingButton(playback, requests))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(4);
    layout->addWidget(m_coverage);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_keep);

    const auto goThere = [this, &navigator](QTreeWidgetItem* item) {
        item->setExpanded(true);
        navigator.goTo(Finding(*m_list->findingOf(item)));
    };
    connect(m_list, &QTreeWidget::itemClicked, this, goThere);
    connect(m_list, &QTreeWidget::itemActivated, this, goThere);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &FindingsPanel::offerToKeep);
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

void FindingsPanel::refresh()
{
    std::vector<Finding> findings = m_playback.readSummary([this](const RunSummary& held) {
        // Until a new source has its first frame, the worker may still hold the summary of the last one.
        const RunSummary none;
        const RunSummary& summary = m_playback.frame() != nullptr ? held : none;
        m_runFailed = m_runFailed && summary.empty();
        m_coverage->setText(describeAuditCoverage(summary, auditStatus()));
        return findingsWithCauses(summary);
    });
    std::vector<Stamp> stamps;
    stamps.reserve(findings.size());
    for (const Finding& finding : findings) {
        stamps.emplace_back(finding.frame, finding.lastFrame, finding.severity(), finding.message,
                            finding.cause ? finding.cause->evidence : std::string());
    }
    const std::optional<RunView::Trace>& trace = m_playback.view().trace;
    const bool runGoesOn = trace && (trace->live || trace->read);
    if (std::exchange(m_runGoesOn, runGoesOn) != runGoesOn || stamps != m_listed) {
        m_listed = std::move(stamps);
        m_list->display(std::move(findings), runGoesOn);
        offerToKeep();
    }
    m_dock.setStatusCount(m_list->problemCount(), "finding");
}

void FindingsPanel::offerToKeep()
{
    const Finding* finding = m_list->findingOf(m_list->currentItem());
    m_keep->offer(finding != nullptr ? std::optional(*finding) : std::nullopt);
}

AuditStatus FindingsPanel::auditStatus() const
{
    AuditStatus status{.auditIsOn = m_playback.options().audit,
                       .runFailed = m_runFailed,
                       .hasBacklog = m_loader.hasBacklog(),
                       .canAddFaults = m_playback.source().can.edit,
                       .shareRepeated = m_playback.view().auditRepeated};
    if (const auto& reading = m_playback.view().trace) {
        status.shareRead = reading->read;
        if (!reading->warnings.empty()) status.readingNote = qs(reading->warnings.back());
    }
    return status;
}

template QWidget* createPanel<FindingsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
