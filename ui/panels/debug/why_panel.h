#pragma once

#include "core/analysis/explainer.h"
#include "core/analysis/finding.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QPushButton>

namespace broadscope::ui {

class Dock;

/// Explains why the two selected objects are, or are not, a pair on this frame.
class WhyPanel : public QWidget {
    Q_OBJECT

public:
    WhyPanel(Dock& dock, Selection& selection, Playback& playback, Highlight& highlight, Navigator& navigator,
             DebugRequests& requests);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Ladder;

    void refresh();
    [[nodiscard]] const Finding* findingOnSelection() const;

    Selection& m_selection;
    Playback& m_playback;
    Navigator& m_navigator;
    DebugRequests& m_requests;
    QLabel* m_summary;
    Ladder* m_ladder;
    QLabel* m_cause;
    QLabel* m_remedy;
    QPushButton* m_goToCause;
    QPushButton* m_shrink;
    std::optional<FrameNumber> m_causeFrame;
    /// The last finding that was explained. It is kept so that it can be shrunk after going back to the frame that
    /// caused it.
    std::optional<Finding> m_finding;
};

}  // namespace broadscope::ui
