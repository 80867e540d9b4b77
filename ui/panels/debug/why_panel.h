#pragma once

#include "core/analysis/explainer.h"
#include "core/analysis/finding.h"
#include "ui/panels/debug/approach_search.h"
#include "ui/state/state_fwd.h"

#include <QLabel>
#include <QPushButton>

namespace broadscope::ui {

class Dock;
class KeepFindingButton;
class LadderView;
class PairQuestion;

/// Explains why the two selected objects are, or are not, a pair on this frame.
class WhyPanel : public QWidget {
    Q_OBJECT

public:
    WhyPanel(Dock& dock, Document& document, Selection& selection, Playback& playback, Highlight& highlight,
             Navigator& navigator, SourceLoader& loader, DebugRequests& requests);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] bool hasPair() const;
    [[nodiscard]] Explanation explainSelection() const;
    [[nodiscard]] const Finding* findingOnSelection() const;
    void offerToExpect(bool offered);
    void toggleExpectation();

    Selection& m_selection;
    Playback& m_playback;
    Navigator& m_navigator;
    PairQuestion* m_question;
    QLabel* m_hint;
    QLabel* m_summary;
    LadderView* m_ladder;
    QLabel* m_cause;
    QLabel* m_remedy;
    QPushButton* m_goToCause;
    QPushButton* m_expect;
    KeepFindingButton* m_keep;
    std::optional<FrameNumber> m_causeFrame;
    WordPair m_expectation;  ///< What `m_expect` adds or removes.
    /// The last finding that was explained. It is kept so that it can be shrunk after going back to the frame that
    /// caused it.
    std::optional<Finding> m_finding;
};

}  // namespace broadscope::ui
