#include "ui/panels/outline/outline_panel.h"

#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/theme/wording.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace broadscope::ui {

OutlinePanel::OutlinePanel(Dock& dock, Document& document, Selection& selection)
    : m_document(document), m_selection(selection), m_model(document), m_search(new QLineEdit), m_view(new QTableView),
      m_count(paragraph())
{
    m_search->setAccessibleName(tr("Search the outline"));
    m_search->setPlaceholderText(tr("Search the level"));
    m_search->setToolTip(
        tr("Searches ids, types, roles, layers and custom properties. Enter selects everything found."));
    m_search->setClearButtonEnabled(true);
    m_view->setAccessibleName(tr("Outline"));
    m_view->setModel(&m_model);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setMinimumSectionSize(1);
    m_view->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    m_view->horizontalHeader()->hide();
    m_view->horizontalHeader()->setDefaultSectionSize(80);
    m_view->horizontalHeader()->setSectionResizeMode(OutlineModel::Id, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 4);
    layout->setSpacing(4);
    layout->addWidget(m_search);
    layout->addWidget(m_view);
    layout->addWidget(m_count);

    connect(m_search, &QLineEdit::textChanged, &m_model, &OutlineModel::search);
    connect(m_search, &QLineEdit::textChanged, this, &OutlinePanel::showSelection);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_selection.setKeys(m_model.keys());
        m_selection.reveal();
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &OutlinePanel::applyRowSelection);
    connect(&document, &Document::opened, m_search, &QLineEdit::clear);
    connect(&selection, &Selection::changed, this, &OutlinePanel::showSelection);
    connect(&m_model, &QAbstractItemModel::modelReset, this, &OutlinePanel::showSelection);

    dock.setSearchHandler([this] {
        m_search->setFocus();
        m_search->selectAll();
    });
}

void OutlinePanel::showEvent(QShowEvent* /*event*/)
{
    showSelection();
}

void OutlinePanel::showSelection()
{
    if (m_syncing || !isVisible()) return;
    const QScopedValueRollback syncing(m_syncing, true);
    const std::vector<Key>& keys = m_model.keys();
    const std::size_t all = m_document.level().objects.size() + m_document.setup().weapons.size();
    m_count->setText(all == 0 ? tr("Objects and weapons that you add are listed here.")
                              : tr("%1 of %2").arg(figure(keys.size()), figure(all)));

    // Adjacent rows are merged into one range, because Qt's selection gets slower with each range that it holds.
    QItemSelection rows;
    const auto isSelected = [&](int row) { return m_selection.contains({keys[static_cast<std::size_t>(row)]}); };
    for (int row = 0; row < m_model.rowCount() && !m_selection.empty(); ++row) {
        if (!isSelected(row)) continue;
        const int first = row;
        while (row + 1 < m_model.rowCount() && isSelected(row + 1)) ++row;
        rows.append({m_model.index(first, 0), m_model.index(row, OutlineModel::Type)});
    }
    // The selection is reset with signals blocked, because Qt takes quadratic time to compare two large selections.
    const QSignalBlocker quiet(m_view->selectionModel());
    m_view->selectionModel()->reset();
    m_view->selectionModel()->select(rows, QItemSelectionModel::Select);
    m_view->viewport()->update();
    if (rows.isEmpty()) return;
    m_view->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
    m_view->scrollTo(rows.front().topLeft());
}

void OutlinePanel::applyRowSelection()
{
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<Key> keys;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
        keys.insert(keys.end(), m_model.keys().begin() + range.top(), m_model.keys().begin() + range.bottom() + 1);
    }
    m_selection.setKeys(keys);
    m_selection.reveal();
}

template QWidget* createPanel<OutlinePanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
