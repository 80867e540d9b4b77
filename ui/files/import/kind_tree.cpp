#include "ui/files/import/kind_tree.h"

#include "ui/theme/wording.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

#include <span>

namespace broadscope::ui {

KindTree::KindTree()
{
    setAccessibleName(tr("Layers and classes"));
    setHeaderLabels({tr("Layer or class"), tr("Count"), tr("Becomes"), tr("Type")});
    setSelectionMode(QAbstractItemView::NoSelection);
    setIndentation(14);
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    const int unit = fontMetrics().height();
    for (const auto& [column, width] : {std::pair(1, 4 * unit), {2, 7 * unit}, {3, 8 * unit}})
        setColumnWidth(column, width);
}

void KindTree::display(const Map& map, std::vector<KindChoice> kinds)
{
    clear();
    m_boxes.clear();
    m_kinds = std::move(kinds);
    std::vector<std::vector<std::size_t>> layers;
    for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
        const auto layer = std::ranges::find_if(layers, [&](const auto& each) {
            return m_kinds[each[0]].layer == m_kinds[kind].layer && m_kinds[each[0]].cells == m_kinds[kind].cells;
        });
        (layer == layers.end() ? layers.emplace_back() : *layer).push_back(kind);
    }
    for (const std::vector<std::size_t>& layer : layers) {
        const KindChoice& first = m_kinds[layer[0]];
        auto* top = new QTreeWidgetItem(this);
        std::size_t total = 0;
        for (const std::size_t kind : layer) total += map.kinds[kind].count;
        const bool plain = layer.size() == 1 && first.name.empty();
        addRow(*top, first.layer.empty() ? tr("Unnamed layer") : qs(first.layer), total, layer);
        for (const std::size_t kind : plain ? std::span<const std::size_t>() : layer) {
            const QString rest = first.cells ? tr("other tiles") : tr("no class");
            auto* row = new QTreeWidgetItem(top);
            addRow(*row, m_kinds[kind].name.empty() ? rest : qs(m_kinds[kind].name), map.kinds[kind].count, {kind});
            addTypeField(*row, kind);
        }
        if (plain) addTypeField(*top, layer[0]);
    }
    expandAll();
    showRoles();
}

void KindTree::addRow(QTreeWidgetItem& item, const QString& name, std::size_t count,
                      const std::vector<std::size_t>& kinds)
{
    item.setText(0, name.simplified());
    item.setToolTip(0, plainTip(name));
    item.setText(1, figure(count));
    item.setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);

    auto* role = new QComboBox;
    role->setAccessibleName(tr("%1 becomes").arg(name));
    role->addItems({tr("Solid"), tr("Not solid"), tr("Left out")});
    role->setPlaceholderText(tr("Mixed"));
    connect(role, &QComboBox::activated, this, [this, kinds](int index) {
        for (const std::size_t kind : kinds) m_kinds[kind].role = static_cast<MapRole>(index);
        showRoles();
        Q_EMIT edited();
    });
    setItemWidget(&item, 2, role);
    m_boxes.push_back({role, kinds});
}

void KindTree::addTypeField(QTreeWidgetItem& item, std::size_t kind)
{
    auto* type = new QLineEdit(qs(m_kinds[kind].type));
    type->setAccessibleName(tr("Type of %1").arg(item.text(0)));
    type->setToolTip(plainTip(tr("Rows with the same type name become one type.")));
    type->setCursorPosition(0);
    connect(type, &QLineEdit::textEdited, this, [this, kind](const QString& text) {
        if (text.trimmed().isEmpty()) return;
        m_kinds[kind].type = text.trimmed().toStdString();
        Q_EMIT edited();
    });
    setItemWidget(&item, 3, type);
}

void KindTree::showRoles()
{
    for (const RoleBox& each : m_boxes) {
        const MapRole role = m_kinds[each.kinds[0]].role;
        const bool alike =
            std::ranges::all_of(each.kinds, [&](std::size_t kind) { return m_kinds[kind].role == role; });
        each.box->setCurrentIndex(alike ? static_cast<int>(role) : -1);
    }
}

}  // namespace broadscope::ui
