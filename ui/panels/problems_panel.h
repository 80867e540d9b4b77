#pragma once

#include "core/level/problems.h"
#include "ui/state/state_fwd.h"

#include <QTimer>
#include <QVBoxLayout>
#include <QWidget>

namespace broadscope::ui {

class Dock;

/// Lists the level's problems, and updates them as the level is edited.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    ProblemsPanel(Dock& dock, Document& document, Selection& selection, Playback& playback);

private:
    void inspect();
    QWidget* makeCard(std::size_t index);
    /// Returns the problem that a card describes, or null if an edit has changed it since the card was made.
    const Problem* problemIfUnchanged(std::size_t index);

    Dock& m_dock;
    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    QVBoxLayout* m_layout;
    QTimer m_debounce;
    std::vector<Problem> m_problems;
};

}  // namespace broadscope::ui
