#pragma once

#include "core/formats/map/map.h"

#include <QTreeWidget>

class QComboBox;

namespace broadscope::ui {

/// Lists a map's layers with their classes or values, and lets the user choose how each is imported.
class KindTree : public QTreeWidget {
    Q_OBJECT

public:
    KindTree();

    /// Shows a map. `kinds` has one choice for each of the map's kinds, in the same order.
    void display(const Map& map, std::vector<KindChoice> kinds);
    [[nodiscard]] const std::vector<KindChoice>& kinds() const { return m_kinds; }

Q_SIGNALS:
    void edited();

private:
    struct RoleBox {
        QComboBox* box = nullptr;
        std::vector<std::size_t> kinds;
    };

    void addRow(QTreeWidgetItem& item, const QString& name, std::size_t count, const std::vector<std::size_t>& kinds);
    void addTypeField(QTreeWidgetItem& item, std::size_t kind);
    void showRoles();

    std::vector<KindChoice> m_kinds;
    std::vector<RoleBox> m_boxes;
};

}  // namespace broadscope::ui
