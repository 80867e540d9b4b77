#include "ui/files/import/kind_tree.h"

#include "ui/files/import/role_box.h"
#include "ui/theme/wording.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

#include <span>

namespace broadscope::ui {

namespace {

enum KindColumn : std::uint8_t { NameColumn, CountColumn, RoleColumn, WhyColumn, TypeColumn };

/// The entry after the roles, for objects that are not wanted even as scenery.
constexpr int leftOut = static_cast<int>(namesOf(TypeRole{}).size());

int entryOf(const KindChoice& kind)
{
    return kind.role == MapRole::Skipped && !kind.cells ? leftOut
                                                        : static_cast<int>(kind.as.value_or(TypeRole::Marker));
}

}  // namespace

KindTree::KindTree()
{
    setAccessibleName(tr("Layers and classes"));
    setHeaderLabels({tr("Layer or class"), tr("Count"), tr("Role"), tr("Why"), tr("Type")});
    setSelectionMode(QAbstractItemView::NoSelection);
    setIndentation(14);
    headerItem()->setTextAlignment(CountColumn, Qt::AlignRight | Qt::AlignVCenter);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(WhyColumn, QHeaderView::Stretch);
    const int unit = fontMetrics().height();
    for (const auto& [column, width] :
         {std::pair(NameColumn, 17 * unit), {CountColumn, 4 * unit}, {RoleColumn, 7 * unit}, {TypeColumn, 10 * unit}})
        setColumnWidth(column, width);
}

void KindTree::display(const Map& map, const MapInterpretation& taken)
{
    clear();
    m_rows.clear();
    m_kinds = taken.kinds;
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
    showRoles(taken);
}

void KindTree::addRow(QTreeWidgetItem& item, const QString& name, std::size_t count,
                      const std::vector<std::size_t>& kinds)
{
    item.setText(NameColumn, name.simplified());
    item.setToolTip(NameColumn, plainTip(name));
    item.setText(CountColumn, figure(count));
    item.setTextAlignment(CountColumn, Qt::AlignRight | Qt::AlignVCenter);

    QComboBox* role = makeRoleBox(tr("Role of %1").arg(name));
    if (!m_kinds[kinds.front()].cells) role->addItem(tr("Left out"));
    role->setPlaceholderText(tr("Mixed"));
    connect(role, &QComboBox::activated, this, [this, kinds](int entry) {
        for (const std::size_t kind : kinds) {
            m_kinds[kind] =
                withRole(m_kinds[kind], entry == leftOut ? TypeRole::Scenery : static_cast<TypeRole>(entry));
            if (entry == leftOut) m_kinds[kind].role = MapRole::Skipped;
            Q_EMIT chosen(m_kinds[kind]);
        }
    });
    setItemWidget(&item, RoleColumn, role);
    m_rows.push_back({&item, role, kinds});
}

void KindTree::addTypeField(QTreeWidgetItem& item, std::size_t kind)
{
    auto* type = new QLineEdit(qs(m_kinds[kind].type));
    type->setAccessibleName(tr("Type of %1").arg(item.text(NameColumn)));
    type->setToolTip(plainTip(tr("Rows with the same type name and role become one type.")));
    type->setCursorPosition(0);
    connect(type, &QLineEdit::textEdited, this, [this, kind](const QString& text) {
        if (text.trimmed().isEmpty()) return;
        m_kinds[kind].type = text.trimmed().toStdString();
        Q_EMIT chosen(m_kinds[kind]);
    });
    setItemWidget(&item, TypeColumn, type);
}

void KindTree::showRoles(const MapInterpretation& taken)
{
    m_kinds = taken.kinds;
    for (const Row& row : m_rows) {
        const int entry = entryOf(m_kinds[row.kinds.front()]);
        const bool alike =
            std::ranges::all_of(row.kinds, [&](std::size_t kind) { return entryOf(m_kinds[kind]) == entry; });
        row.box->setCurrentIndex(alike ? entry : -1);
        const QString reason = row.item->childCount() == 0 ? qs(taken.reasons[row.kinds.front()]) : QString();
        row.item->setText(WhyColumn, ' ' + reason.left(1).toUpper() + reason.mid(1));
    }
}

}  // namespace broadscope::ui
