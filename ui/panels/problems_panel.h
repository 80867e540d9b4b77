#pragma once

#include "core/level/problems.h"
#include "ui/state/state_fwd.h"

#include <QTimer>
#include <QVBoxLayout>
#include <QWidget>

namespace broadscope::ui {

class Dock;

/// The level's warnings, kept up to date as it is edited. Put it in a scroll area.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    ProblemsPanel(Dock& dock, Document& document, Selection& selection, Playback& playback);

private:
    void inspect();
    QWidget* makeCard(std::size_t index);
    /// The problem on a card, if it is still the one that the card describes.
    const Problem* stillThere(std::size_t index);

    Dock& m_dock;
    Document& m_document;
    Selection& m_selection;
    Playback& m_playback;
    QVBoxLayout* m_layout;
    QTimer m_settling;
    std::vector<Problem> m_problems;
};

}  // namespace broadscope::ui
