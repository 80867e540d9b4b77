#pragma once

#include "ui/panels/outline/outline_model.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace broadscope::ui {

class Dock;

/// Shows a searchable list of everything in the level. It shares its selection with the canvas.
class OutlinePanel : public QWidget {
    Q_OBJECT

public:
    OutlinePanel(Dock& dock, Document& document, Selection& selection);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showSelection();
    void applyRowSelection();

    Document& m_document;
    Selection& m_selection;
    OutlineModel m_model;
    QLineEdit* m_search;
    QTableView* m_view;
    QLabel* m_count;
    bool m_syncing = false;
};

}  // namespace broadscope::ui
