#pragma once

#include "core/analysis/finding.h"
#include "ui/panels/debug/audit_coverage.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace broadscope::ui {

class Dock;

/// Lists the audit's findings by kind. Clicking one goes to its frame and selects its objects.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    FindingsPanel(Dock& dock, Document& document, Playback& playback, Navigator& navigator, SourceLoader& loader,
                  DebugRequests& requests);

private:
    void refresh();
    void list(const Finding& finding);
    [[nodiscard]] const Finding* findingOf(const QTreeWidgetItem* item) const;
    [[nodiscard]] AuditStatus auditStatus() const;

    Dock& m_dock;
    Playback& m_playback;
    Navigator& m_navigator;
    SourceLoader& m_loader;
    DebugRequests& m_requests;
    QTreeWidget* m_tree;
    QLabel* m_coverage;
    QPushButton* m_shrink;
    bool m_runFailed = false;
    std::vector<std::pair<Finding, QTreeWidgetItem*>> m_listed;
    std::map<std::pair<bool, decltype(rankOf({}))>, QTreeWidgetItem*> m_groups;
};

}  // namespace broadscope::ui
