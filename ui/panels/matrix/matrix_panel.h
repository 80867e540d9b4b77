#pragma once

#include "ui/panels/matrix/matrix_painting.h"

#include <QTableView>

namespace broadscope::ui {

class Dock;

/// Shows the interaction matrix. Cells are switched by clicking, by dragging across them, or with the keyboard.
class MatrixPanel : public QTableView {
    Q_OBJECT

public:
    MatrixPanel(Dock& dock, Document& document, Playback& playback, Highlight& highlight);

    [[nodiscard]] QRect rectOf(TypePair cell) const { return visualRect(m_model.indexOfCell(cell)); }
    [[nodiscard]] QSize sizeHint() const override { return {220, 190}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Stroke {
        bool on = true;
        QPoint last;
    };

    void fitCells();
    void strokeTo(QPoint point);
    void repaintAll();

    Document& m_document;
    Playback& m_playback;
    Highlight& m_highlight;
    MatrixModel m_model;
    MatrixDelegate m_delegate;
    std::optional<Stroke> m_stroke;
};

}  // namespace broadscope::ui
