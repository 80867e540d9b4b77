#pragma once

#include "core/formats/map/interpretation.h"

#include <QTreeWidget>

class QComboBox;

namespace broadscope::ui {

/// Lists a map's layers with their classes or values, each with its role and the reason for it, and lets the user
/// change them.
class KindTree : public QTreeWidget {
    Q_OBJECT

public:
    KindTree();

    /// Makes the rows for a map.
    void display(const Map& map, const MapInterpretation& taken);

    /// Shows the roles and reasons of the same map, after a choice has changed them.
    void showRoles(const MapInterpretation& taken);

Q_SIGNALS:
    void chosen(const broadscope::KindChoice& choice);

private:
    struct Row {
        QTreeWidgetItem* item = nullptr;
        QComboBox* box = nullptr;
        std::vector<std::size_t> kinds;
    };

    void addRow(QTreeWidgetItem& item, const QString& name, std::size_t count, const std::vector<std::size_t>& kinds);
    void addTypeField(QTreeWidgetItem& item, std::size_t kind);

    std::vector<KindChoice> m_kinds;
    std::vector<Row> m_rows;
};

}  // namespace broadscope::ui
