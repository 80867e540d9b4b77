#include "ui/panels/matrix/matrix_panel.h"

#include "ui/panels/matrix/reaction_menu.h"
#include "ui/theme/empty_note.h"

#include <QMouseEvent>

#include <utility>

namespace broadscope::ui {

MatrixPanel::MatrixPanel(Session& session) : m_session(session), m_model(session), m_delegate(session, m_model)
{
    setAccessibleName(tr("Interaction matrix"));
    setAccessibleDescription(
        tr("Arrows move, Space switches a cell, Shift+Space a row, and Enter chooses a reaction."));
    setHorizontalHeader(new MatrixHeader(Qt::Horizontal, session, m_model));
    setVerticalHeader(new MatrixHeader(Qt::Vertical, session, m_model));
    setModel(&m_model);
    setItemDelegate(&m_delegate);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setMouseTracking(true);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        const auto toggleRow = [this, header](int section) {
            m_model.toggleRow(m_model.typeOf(section, header->orientation()));
        };
        connect(header, &QHeaderView::sectionClicked, this, toggleRow);
    }
    connect(&session, &Session::setupChanged, this, &MatrixPanel::fitCells);
    connect(&session, &Session::figuresChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&session, &Session::highlightChanged, this, &MatrixPanel::repaintAll);
}

bool MatrixPanel::event(QEvent* event)
{
    // No shortcut may edit the level from under a stroke.
    if (event->type() == QEvent::ShortcutOverride && m_stroke) event->accept();
    // Later, when the headers have their new font too.
    if (event->type() == QEvent::FontChange) QTimer::singleShot(0, this, &MatrixPanel::fitCells);
    return QTableView::event(event);
}

void MatrixPanel::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->position().toPoint());
    const std::optional<TypePair> cell = m_model.cellAt(index);
    if (!cell) return;
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    if (event->button() != Qt::LeftButton) return;
    m_stroke = {!m_model.isOn(*cell), event->position().toPoint()};
    strokeTo(event->position().toPoint());
}

void MatrixPanel::mouseMoveEvent(QMouseEvent* event)
{
    m_session.setHighlightedCell(m_model.cellAt(indexAt(event->position().toPoint())));
    strokeTo(event->position().toPoint());
}

void MatrixPanel::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_stroke, std::nullopt)) m_session.document.finishGesture(tr("Switch interaction"));
}

void MatrixPanel::keyPressEvent(QKeyEvent* event)
{
    if (m_stroke) {
        if (event->key() != Qt::Key_Escape) return;
        m_stroke.reset();
        return m_session.document.cancelGesture();
    }
    const std::optional<TypePair> cell = m_model.cellAt(currentIndex());
    if (cell && event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_model.toggleRow(cell->first());
    } else if (cell && event->key() == Qt::Key_Space) {
        m_session.document.edit(tr("Switch interaction"), m_model.switching({*cell}, !m_model.isOn(*cell)));
    } else if (cell && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        chooseReaction(m_session, *cell, this, viewport()->mapToGlobal(rectOf(*cell).bottomLeft()));
    } else {
        QTableView::keyPressEvent(event);
        if (event->isAccepted()) m_session.setHighlightedCell(m_model.cellAt(currentIndex()));
    }
}

void MatrixPanel::contextMenuEvent(QContextMenuEvent* event)
{
    const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (const auto cell = m_model.cellAt(index))
        chooseReaction(m_session, *cell, this, viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

void MatrixPanel::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitCells();
}

void MatrixPanel::focusOutEvent(QFocusEvent* event)
{
    if (std::exchange(m_stroke, std::nullopt)) m_session.document.finishGesture(tr("Switch interaction"));
    m_session.setHighlightedCell({});
    QTableView::focusOutEvent(event);
}

void MatrixPanel::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0) return;
    paintEmptyNote(*viewport(), m_session.trace() ? tr("Which of the game's types interact shows here.")
                                                  : tr("Add a type, and choose here which types interact."));
}

bool MatrixPanel::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) m_session.setHighlightedCell({});
    return QTableView::viewportEvent(event);
}

/// As large as fits, and past the smallest that can be read it scrolls.
void MatrixPanel::fitCells()
{
    const int room =
        std::min(width() - verticalHeader()->sizeHint().width(), height() - horizontalHeader()->sizeHint().height()) -
        2;
    const int side = std::max(fontMetrics().height() + 2, std::min(room / std::max(1, m_model.rowCount()), 32));
    horizontalHeader()->setDefaultSectionSize(side);
    verticalHeader()->setDefaultSectionSize(side);
    updateGeometries();
}

void MatrixPanel::strokeTo(QPoint point)
{
    if (!m_stroke) return;
    // Every cell on the way too, or a quick drag would skip some.
    std::vector<TypePair> cells;
    const QPoint way = point - m_stroke->last;
    const int steps = way.manhattanLength() / 4 + 1;
    for (int step = 1; step <= steps; ++step) {
        const QPoint at = m_stroke->last + way * step / steps;
        const std::optional<TypePair> cell =
            viewport()->rect().contains(at) ? m_model.cellAt(indexAt(at)) : std::nullopt;
        if (cell) cells.push_back(*cell);
    }
    m_stroke->last = point;
    m_session.document.continueGesture(m_model.switching(cells, m_stroke->on));
}

void MatrixPanel::repaintAll()
{
    viewport()->update();
    horizontalHeader()->viewport()->update();
    verticalHeader()->viewport()->update();
}

}  // namespace broadscope::ui
