#pragma once

#include "core/analysis/finding.h"
#include "ui/state/state_fwd.h"

#include <QObject>

namespace broadscope::ui {

/// Takes the user to a frame or to a finding.
class Navigator : public QObject {
    Q_OBJECT

public:
    Navigator(Selection& selection, Playback& playback, Highlight& highlight, StatusMessages& messages);

    /// Shows a frame, or tells the user that the history no longer holds it.
    void goToFrame(FrameNumber number);

    /// Shows the newest frame. If frames are still arriving, playback then follows them.
    void goToNewest();

    /// Selects the objects or the node that a finding is about, and brings them into view.
    void select(const Finding& finding);

    /// Shows the first frame of a finding, and selects it.
    void goTo(const Finding& finding);

Q_SIGNALS:
    /// Emitted when the user or a breakpoint selects a finding.
    void findingSelected(const broadscope::Finding& finding);

    /// Emitted only when the user goes to a finding.
    void findingVisited(const broadscope::Finding& finding);

private:
    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    StatusMessages& m_messages;
    bool m_revealOnNextFrame = false;
};

}  // namespace broadscope::ui
