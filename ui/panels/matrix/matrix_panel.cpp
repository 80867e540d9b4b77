#include "ui/panels/matrix/matrix_panel.h"

#include "ui/document/document.h"
#include "ui/panels/create_panel.h"
#include "ui/panels/matrix/reaction_menu.h"
#include "ui/playback/playback.h"
#include "ui/state/frame_throttle.h"
#include "ui/state/highlight.h"
#include "ui/theme/empty_note.h"
#include "ui/theme/wording.h"

#include <QMouseEvent>

#include <utility>

namespace broadscope::ui {

MatrixPanel::MatrixPanel(Dock& dock, Document& document, Playback& playback, Highlight& highlight)
    : m_document(document), m_playback(playback), m_highlight(highlight), m_model(document, playback),
      m_delegate(document, playback, highlight, m_model)
{
    setAccessibleName(tr("Interaction matrix"));
    setAccessibleDescription(
        tr("Arrows move, Space switches a cell, Shift+Space a row, and Enter chooses a reaction."));
    setHorizontalHeader(new MatrixHeader(Qt::Horizontal, document, highlight, m_model));
    setVerticalHeader(new MatrixHeader(Qt::Vertical, document, highlight, m_model));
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
    connect(&document, &Document::setupChanged, this, &MatrixPanel::fitCells);
    onFrameThrottled(playback, viewport(), [this] { viewport()->update(); });
    connect(&highlight, &Highlight::changed, this, &MatrixPanel::repaintAll);

    QLabel* unit = plainLabel({}, Tone::Muted);
    dock.addToHeading(unit);
    connect(&document, &Document::opened, unit, [this, unit] {
        unit->setText(m_playback.source().holds.search ? tr("tests this frame") : tr("pairs this frame"));
    });
}

bool MatrixPanel::event(QEvent* event)
{
    // Shortcuts are blocked during a drag, because they could edit the level under it.
    if (event->type() == QEvent::ShortcutOverride && m_stroke) event->accept();
    // The cells are resized later, once the headers have the new font too.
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
    m_highlight.setCell(m_model.cellAt(indexAt(event->position().toPoint())));
    strokeTo(event->position().toPoint());
}

void MatrixPanel::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_stroke, std::nullopt)) m_document.finishGesture(tr("Switch interaction"));
}

void MatrixPanel::keyPressEvent(QKeyEvent* event)
{
    if (m_stroke) {
        if (event->key() != Qt::Key_Escape) return;
        m_stroke.reset();
        return m_document.cancelGesture();
    }
    const std::optional<TypePair> cell = m_model.cellAt(currentIndex());
    if (cell && event->key() == Qt::Key_Space && event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_model.toggleRow(cell->first());
    } else if (cell && event->key() == Qt::Key_Space) {
        m_document.edit(tr("Switch interaction"), m_model.switching({*cell}, !m_model.isOn(*cell)));
    } else if (cell && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        chooseReaction(m_document, *cell, this, viewport()->mapToGlobal(rectOf(*cell).bottomLeft()));
    } else {
        QTableView::keyPressEvent(event);
        if (event->isAccepted()) m_highlight.setCell(m_model.cellAt(currentIndex()));
    }
}

void MatrixPanel::contextMenuEvent(QContextMenuEvent* event)
{
    const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (const auto cell = m_model.cellAt(index))
        chooseReaction(m_document, *cell, this, viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

void MatrixPanel::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitCells();
}

void MatrixPanel::focusOutEvent(QFocusEvent* event)
{
    if (std::exchange(m_stroke, std::nullopt)) m_document.finishGesture(tr("Switch interaction"));
    m_highlight.setCell({});
    QTableView::focusOutEvent(event);
}

void MatrixPanel::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_model.rowCount() > 0) return;
    paintEmptyNote(*viewport(), !m_playback.source().can.edit
                                    ? tr("Which of the game's types interact shows here.")
                                    : tr("Add a type, and choose here which types interact."));
}

bool MatrixPanel::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) m_highlight.setCell({});
    return QTableView::viewportEvent(event);
}

/// Makes the cells as large as will fit, but never too small to read. If they do not fit, the view scrolls.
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
    // Every cell along the way is included, because a quick drag would otherwise skip some.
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
    m_document.continueGesture(m_model.switching(cells, m_stroke->on));
}

void MatrixPanel::repaintAll()
{
    viewport()->update();
    horizontalHeader()->viewport()->update();
    verticalHeader()->viewport()->update();
}

template QWidget* createPanel<MatrixPanel>(Dock&, const PanelServices&);

}  // namespace broadscope::ui
