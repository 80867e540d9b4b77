#include "core/frame/frame.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/game/object_tree_model.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/status_messages.h"
#include "ui/theme/wording.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>
#include <QVBoxLayout>

namespace broadscope::ui {

/// Shows a searchable tree of a captured game's objects. It shares its selection with the canvas.
class ObjectsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ObjectsPanel)

public:
    ObjectsPanel(Dock& dock, Document& document, Selection& selection, Playback& playback, StatusMessages& messages);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    enum class Reveal : std::uint8_t { No, Yes };

    void refresh();
    void restoreView();
    void openGroupsIn(const QModelIndex& parent);
    void showSelection(Reveal reveal);
    void selectRows();
    void selectTyped();

    Selection& m_selection;
    Playback& m_playback;
    StatusMessages& m_messages;
    ObjectTreeModel m_model;
    QLineEdit* m_search = new QLineEdit;
    QTreeView* m_view = new QTreeView;
    QHash<QString, bool> m_opened;  ///< The groups that have been opened or closed since the last search, by path.
    int m_scrolledTo = 0;
    bool m_syncing = false;
};

ObjectsPanel::ObjectsPanel(Dock& dock, Document& document, Selection& selection, Playback& playback,
                           StatusMessages& messages)
    : m_selection(selection), m_playback(playback), m_messages(messages)
{
    m_search->setAccessibleName(tr("Search the objects"));
    m_search->setPlaceholderText(tr("Search names, ids and types"));
    m_search->setToolTip(plainTip(tr("Enter selects what is found. Use a comma to pick two: player, coin")));
    m_search->setClearButtonEnabled(true);
    m_view->setAccessibleName(tr("Objects"));
    m_view->setModel(&m_model);
    m_view->setHeaderHidden(true);
    m_view->setUniformRowHeights(true);
    m_view->setIndentation(12);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setDefaultSectionSize(fontMetrics().horizontalAdvance("kinematic") + 12);
    m_view->header()->setSectionResizeMode(ObjectTreeModel::Name, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(m_search);
    layout->addWidget(m_view);

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_opened.clear();
        m_model.search(text);
    });
    connect(m_search, &QLineEdit::returnPressed, this, &ObjectsPanel::selectTyped);
    const auto remember = [this](const QModelIndex& group) {
        if (!m_syncing) m_opened[m_model.pathOf(group)] = m_view->isExpanded(group);
    };
    connect(m_view, &QTreeView::expanded, this, remember);
    connect(m_view, &QTreeView::collapsed, this, remember);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ObjectsPanel::selectRows);
    connect(&m_model, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_scrolledTo = m_view->verticalScrollBar()->value(); });
    connect(&m_model, &QAbstractItemModel::modelReset, this, &ObjectsPanel::restoreView);
    connect(&selection, &Selection::changed, this, [this] { showSelection(Reveal::Yes); });
    connect(&document, &Document::opened, this, [this] {
        m_model.setFrame(nullptr);
        m_opened.clear();
        m_search->clear();
    });
    onFrameThrottled(playback, this, &ObjectsPanel::refresh);
    dock.setSearchHandler([this] {
        m_search->setFocus();
        m_search->selectAll();
    });
}

void ObjectsPanel::refresh()
{
    m_model.setFrame(isVisible() && m_playback.source().holds.gameDetails ? m_playback.frame() : nullptr);
    m_view->viewport()->update();
}

/// Puts back what a reset of the model loses, so that the tree holds still while objects come and go.
void ObjectsPanel::restoreView()
{
    {
        const QScopedValueRollback syncing(m_syncing, true);
        openGroupsIn({});
    }
    showSelection(Reveal::No);
    m_view->doItemsLayout();
    m_view->verticalScrollBar()->setValue(m_scrolledTo);
}

void ObjectsPanel::openGroupsIn(const QModelIndex& parent)
{
    const bool areFew = m_model.shownCount() <= (m_search->text().isEmpty() ? 12 : 200);
    for (int row = 0; row < m_model.rowCount(parent); ++row) {
        const QModelIndex group = m_model.index(row, 0, parent);
        if (!m_model.hasChildren(group) || !m_opened.value(m_model.pathOf(group), areFew)) continue;
        m_view->expand(group);
        openGroupsIn(group);
    }
}

void ObjectsPanel::showSelection(Reveal reveal)
{
    constexpr std::size_t mostMarked = 200;
    if (m_syncing) return;
    const std::vector<Identity>& items = m_selection.items();
    QItemSelection rows;
    for (const Identity item : std::span(items).first(std::min(mostMarked, items.size()))) {
        const QModelIndex index = m_model.indexOfObject(item);
        if (!index.isValid()) continue;
        rows.append({index, index.siblingAtColumn(ObjectTreeModel::State)});
        if (reveal == Reveal::Yes && items.size() <= 2) m_view->scrollTo(index);
    }
    const QScopedValueRollback syncing(m_syncing, true);
    m_view->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    // The arrow keys go on from the current row. Making it current must not open a group that the user has closed.
    const QSignalBlocker quiet(m_view->selectionModel());
    if (!rows.isEmpty())
        m_view->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
}

void ObjectsPanel::selectRows()
{
    if (m_syncing) return;
    const QScopedValueRollback syncing(m_syncing, true);
    std::vector<Identity> objects;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            std::ranges::copy(m_model.objectsIn(m_model.index(row, 0, range.parent())), std::back_inserter(objects));
    }
    m_selection.set(std::move(objects));
    m_selection.reveal();
}

/// Selects the objects that are named exactly, or else all that the search has found.
void ObjectsPanel::selectTyped()
{
    const QString text = m_search->text();
    // The whole text is tried first, because an id may contain a comma.
    std::vector<Identity> objects = m_model.objectsCalled(text);
    for (const QString& part : objects.empty() ? text.split(',', Qt::SkipEmptyParts) : QStringList()) {
        std::vector<Identity> found = m_model.objectsCalled(part.trimmed());
        if (found.empty()) {
            m_model.search(part);
            found = m_model.objectsIn({});
        }
        if (found.empty()) m_messages.show(tr("No object in this frame matches “%1”.").arg(part.trimmed()));
        objects.insert(objects.end(), found.begin(), found.end());
    }
    m_model.search(text);
    m_selection.set(std::move(objects));
    m_selection.reveal();
}

template QWidget* createPanel<ObjectsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
