#pragma once

#include "ui/files/import/kind_tree.h"
#include "ui/files/import/map_preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTimer>

namespace broadscope::ui {

/// Lets the user choose how a map becomes a level, and previews the result.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QWidget* parent, Map map, ImportChoices choices);

    /// Returns the user's choices. It lists only the kinds whose choice differs from the importer's guess.
    [[nodiscard]] ImportChoices choices() const;

private:
    void showMap();
    void chooseLevel(int index);
    void refresh();

    Map m_map;
    ImportChoices m_choices;
    QComboBox* m_level = new QComboBox;
    KindTree* m_kinds = new KindTree;
    QCheckBox* m_merge = new QCheckBox(tr("Merge tiles into larger boxes"));
    QCheckBox* m_tileShapes = new QCheckBox(tr("Use the tiles' own collision shapes"));
    MapPreview* m_preview = new MapPreview;
    QLabel* m_summary;
    QPlainTextEdit* m_notes = new QPlainTextEdit;
    QPushButton* m_import = nullptr;
    QTimer m_debounce;
};

}  // namespace broadscope::ui
