#pragma once

#include "core/analysis/finding.h"
#include "ui/panels/debug/audit_coverage.h"
#include "ui/state/state_fwd.h"

#include <QLabel>

namespace broadscope::ui {

class Dock;
class KeepFindingButton;
class MistakeList;

/// Lists the audit's findings by mistake. Clicking one goes to its frame and selects its objects.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    FindingsPanel(Dock& dock, Document& document, Playback& playback, Navigator& navigator, SourceLoader& loader,
                  DebugRequests& requests);

private:
    /// What can change in a finding that is already listed, or tells it from one that has taken its place.
    using Stamp = std::tuple<FrameNumber, FrameNumber, Severity, std::string, std::string>;

    void refresh();
    void offerToKeep();
    [[nodiscard]] AuditStatus auditStatus() const;

    Dock& m_dock;
    Playback& m_playback;
    SourceLoader& m_loader;
    MistakeList* m_list;
    QLabel* m_coverage;
    KeepFindingButton* m_keep;
    bool m_runFailed = false;
    bool m_runGoesOn = false;
    std::vector<Stamp> m_listed;
};

}  // namespace broadscope::ui
