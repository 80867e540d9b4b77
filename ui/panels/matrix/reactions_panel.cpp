#include "ui/panels/matrix/reactions_panel.h"

#include "ui/panels/matrix/reaction_menu.h"
#include "ui/theme/empty_note.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace broadscope::ui {

ReactionsPanel::ReactionsPanel(Session& session) : m_session(session), m_model(session)
{
    setAccessibleName(tr("Reactions"));
    setModel(&m_model);
    setItemDelegateForColumn(ReactionModel::Rule, &m_delegate);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 6);
    horizontalHeader()->hide();
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("000,000") + 8);
    horizontalHeader()->setSectionResizeMode(ReactionModel::Rule, QHeaderView::Stretch);
    connect(this, &QAbstractItemView::clicked, this, &ReactionsPanel::choose);
    connect(this, &QAbstractItemView::entered, this,
            [this](const QModelIndex& index) { m_session.setHighlightedCell(m_model.cellAt(index)); });
    connect(this, &QAbstractItemView::viewportEntered, this, [this] { m_session.setHighlightedCell({}); });
    connect(&session, &Session::figuresChanged, viewport(), qOverload<>(&QWidget::update));
}

void ReactionsPanel::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) {
        choose(currentIndex());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void ReactionsPanel::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() == 0)
        paintEmptyNote(*viewport(), tr("Switch on a cell of the matrix, and choose here what its pairs do."));
}

bool ReactionsPanel::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) m_session.setHighlightedCell({});
    return QTableView::viewportEvent(event);
}

void ReactionsPanel::choose(const QModelIndex& index)
{
    const QPoint below = viewport()->mapToGlobal(visualRect(index.siblingAtColumn(0)).bottomLeft());
    if (const auto cell = m_model.cellAt(index)) chooseReaction(m_session, *cell, this, below);
}

}  // namespace broadscope::ui
