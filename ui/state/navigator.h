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

    /// Shows a frame, which may not have been run or read yet, and selects the objects with these ids.
    void goTo(FrameNumber number, std::vector<std::string> ids);

    void selectNothing();

Q_SIGNALS:
    /// Emitted when the frame and the objects that were asked for by their ids are on show.
    void arrived();

    /// Emitted when the user or a breakpoint selects a finding.
    void findingSelected(const broadscope::Finding& finding);

    /// Emitted only when the user goes to a finding.
    void findingVisited(const broadscope::Finding& finding);

private:
    struct Destination {
        FrameNumber frame = 0;
        std::vector<std::string> ids;
    };

    void arrive();
    [[nodiscard]] std::optional<Identity> identityOf(const std::string& id) const;

    Selection& m_selection;
    Playback& m_playback;
    Highlight& m_highlight;
    StatusMessages& m_messages;
    bool m_revealOnNextFrame = false;
    std::optional<Destination> m_destination;
};

}  // namespace broadscope::ui
