#pragma once

#include "ui/panels/matrix/reaction_model.h"
#include "ui/theme/two_line_delegate.h"

#include <QTableView>

namespace broadscope::ui {

class Dock;

/// Shows what each pair of types does when it collides, and how often that has happened.
class ReactionsPanel : public QTableView {
    Q_OBJECT

public:
    ReactionsPanel(Dock& dock, Document& document, Playback& playback, Highlight& highlight);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void choose(const QModelIndex& index);

    Document& m_document;
    Highlight& m_highlight;
    ReactionModel m_model;
    TwoLineDelegate m_delegate;
};

}  // namespace broadscope::ui
