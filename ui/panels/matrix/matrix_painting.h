#pragma once

#include "ui/panels/matrix/matrix_model.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace broadscope::ui {

/// Paints a matrix cell. It is filled when on, is brighter the more tests it costs, and has a corner mark if it has a
/// reaction.
class MatrixDelegate : public QStyledItemDelegate {
public:
    MatrixDelegate(const Document& document, const Playback& playback, const Highlight& highlight,
                   const MatrixModel& model)
        : m_document(document), m_playback(playback), m_highlight(highlight), m_model(model)
    {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const Document& m_document;
    const Playback& m_playback;
    const Highlight& m_highlight;
    const MatrixModel& m_model;
};

/// Paints the type names in their colours. Those along the top are rotated.
class MatrixHeader : public QHeaderView {
public:
    MatrixHeader(Qt::Orientation orientation, const Document& document, const Highlight& highlight,
                 const MatrixModel& model);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    const Document& m_document;
    const Highlight& m_highlight;
    const MatrixModel& m_model;
};

}  // namespace broadscope::ui
