#pragma once

#include "ui/files/import/kind_tree.h"
#include "ui/files/import/map_preview.h"
#include "ui/files/import/tile_picker.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QTabWidget>
#include <QTimer>

namespace broadscope::ui {

/// Shows how a map would become a level, with each guess and its reason, and lets the user change them.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(QWidget* parent, Map map, ImportChoices choices);

    /// Returns the user's choices. What they have not chosen is left to the guesses.
    [[nodiscard]] ImportChoices choices() const { return m_choices; }

private:
    [[nodiscard]] QLayout* makeSettings();
    void connectControls();
    void showMap();
    void chooseLevel(int index);
    void chooseKind(const KindChoice& choice);
    void refresh();

    Map m_map;
    ImportChoices m_choices;
    QStringList m_artProblems;
    QComboBox* m_level = new QComboBox;
    QRadioButton* m_side = new QRadioButton(tr("Seen from the side"));
    QRadioButton* m_top = new QRadioButton(tr("Seen from above"));
    QLabel* m_viewReason;
    QLabel* m_startReason;
    QTabWidget* m_tabs = new QTabWidget;
    KindTree* m_kinds = new KindTree;
    TilePicker* m_tiles = new TilePicker;
    QCheckBox* m_merge = new QCheckBox(tr("Merge tiles into larger boxes"));
    QCheckBox* m_tileShapes = new QCheckBox(tr("Use the tiles' own collision shapes"));
    MapPreview* m_preview = new MapPreview;
    QLabel* m_summary;
    QPlainTextEdit* m_notes = new QPlainTextEdit;
    QPushButton* m_import = nullptr;
    QTimer m_debounce;
};

}  // namespace broadscope::ui
