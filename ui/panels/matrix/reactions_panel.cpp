#include "ui/panels/matrix/reactions_panel.h"

#include "ui/panels/create_panel.h"
#include "ui/panels/matrix/reaction_menu.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/theme/empty_note.h"
#include "ui/theme/wording.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace broadscope::ui {

ReactionsPanel::ReactionsPanel(Dock& dock, Document& document, Playback& playback, Highlight& highlight)
    : m_document(document), m_highlight(highlight), m_model(document, playback)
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
            [this](const QModelIndex& index) { m_highlight.setCell(m_model.cellAt(index)); });
    connect(this, &QAbstractItemView::viewportEntered, this, [this] { m_highlight.setCell({}); });
    onFrameThrottled(playback, viewport(), [this] { viewport()->update(); });

    dock.addToHeading(plainLabel(tr("times so far"), Tone::Muted));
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
    if (event->type() == QEvent::Leave) m_highlight.setCell({});
    return QTableView::viewportEvent(event);
}

void ReactionsPanel::choose(const QModelIndex& index)
{
    const QPoint below = viewport()->mapToGlobal(visualRect(index.siblingAtColumn(0)).bottomLeft());
    if (const auto cell = m_model.cellAt(index)) chooseReaction(m_document, *cell, this, below);
}

template QWidget* createPanel<ReactionsPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
