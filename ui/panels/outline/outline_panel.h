#pragma once

#include "ui/panels/outline/outline_model.h"

#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace broadscope::ui {

/// A searchable list of everything in the level, sharing the canvas's selection.
class OutlinePanel : public QWidget {
    Q_OBJECT

public:
    explicit OutlinePanel(Session& session);

    void startSearch();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showSelection();
    void passOnSelection();

    Session& m_session;
    OutlineModel m_model;
    QLineEdit* m_search;
    QTableView* m_view;
    QLabel* m_count;
    bool m_syncing = false;
};

}  // namespace broadscope::ui
