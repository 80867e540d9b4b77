#pragma once

#include "ui/playback/session.h"

#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace broadscope::ui {

/// The audit's findings, grouped by kind. A click goes to a finding's frame and objects.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session);

Q_SIGNALS:
    /// Not counting grazes.
    void countChanged(std::size_t count);

private:
    void refresh();
    void list(const Finding& finding);
    [[nodiscard]] const Finding* findingOf(const QTreeWidgetItem* item) const;
    [[nodiscard]] QString coverage(const RunSummary& summary) const;

    Session& m_session;
    QTreeWidget* m_tree;
    QLabel* m_coverage;
    QPushButton* m_shrink;
    std::vector<std::pair<Finding, QTreeWidgetItem*>> m_listed;
    std::map<std::pair<bool, decltype(rankOf({}))>, QTreeWidgetItem*> m_groups;
};

}  // namespace broadscope::ui
