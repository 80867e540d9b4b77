#pragma once

#include "core/analysis/walk.h"
#include "core/formats/map/art.h"
#include "core/level/edits/arrange.h"
#include "core/level/edits/create.h"
#include "ui/document/document.h"
#include "ui/document/selection.h"
#include "ui/playback/playback.h"

#include <QTimer>

namespace broadscope::ui {

/// What the canvas, the tools and the panels share: the level, its run, and what the user is pointing at.
/// They know this, and not each other.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    Document document;
    Selection selection;
    Playback playback;

    [[nodiscard]] const Level& level() const { return document.level(); }
    [[nodiscard]] const Setup& setup() const { return document.setup(); }
    [[nodiscard]] const Frame* frame() const { return playback.frame().get(); }

    /// The type that the tools make. Nothing if the level has none.
    [[nodiscard]] std::optional<TypeId> currentType() const;
    void setCurrentType(TypeId type);

    /// The matrix cell whose pairs the canvas lights up.
    [[nodiscard]] std::optional<TypePair> highlightedCell() const { return m_highlightedCell; }
    void setHighlightedCell(std::optional<TypePair> cell);

    /// The selected object's root node, or else the one that was clicked. Nothing if the frame has no grid.
    [[nodiscard]] std::optional<NodeKey> inspectedNode() const;
    [[nodiscard]] std::optional<NodeKey> clickedNode() const { return m_clickedNode; }
    void setClickedNode(std::optional<NodeKey> node);

    /// Where the walk through the frame on show has got to.
    [[nodiscard]] std::optional<WalkStop> walk() const
    {
        return m_walkedFrame == playback.frame() ? m_walk : std::nullopt;
    }
    void setWalk(std::optional<WalkStop> stop, FramePtr frame = nullptr);

    /// Says so if the history no longer holds it.
    void goToFrame(FrameNumber number);
    /// Selects what a finding is about, and has it shown.
    void point(const Finding& finding);
    void goTo(const Finding& finding);

    /// The selected objects and weapons, where they are on the canvas.
    [[nodiscard]] std::vector<Placement> selectedPlacements() const;

    /// Makes the addition and selects what it added, or says why it cannot be made.
    void add(const QString& text, Result<Addition> addition);
    void selectType(TypeId type);
    void restart();

    /// Of the map that the level was imported from. Null if there is none.
    [[nodiscard]] const std::shared_ptr<const Art>& art() const { return m_art; }
    void setArt(std::shared_ptr<const Art> art)
    {
        m_art = std::move(art);
        Q_EMIT artChanged();
    }

    /// A challenge can keep the window from saying which faults are on.
    [[nodiscard]] bool faultsAreHidden() const { return m_faultsAreHidden; }
    void setFaultsHidden(bool hidden)
    {
        if (std::exchange(m_faultsAreHidden, hidden) != hidden) Q_EMIT setupChanged();
    }

    /// What a restart runs: the level, or the saved run that it was opened from.
    [[nodiscard]] const Level& levelToRun() const { return m_savedRun ? *m_savedRun : level(); }

    /// Opens a level. One with a recording is shown as its edits leave it, and plays the recording until it is edited.
    void open(Level level, Origin origin);
    void openTrace(std::shared_ptr<const TraceSource> trace, Origin origin);

    /// Null while a level is open.
    [[nodiscard]] const std::shared_ptr<const TraceSource>& trace() const { return m_trace; }
    [[nodiscard]] bool isLive() const { return m_trace && m_trace->isLive(); }
    [[nodiscard]] bool hasUnsavedCapture() const
    {
        return isLive() && frame() != nullptr && playback.view().held.last != m_savedTo;
    }
    void markCaptureSaved(FrameNumber last) { m_savedTo = last; }
    /// For a live capture, it stays there.
    void goToNewest();

Q_SIGNALS:
    /// A level or a trace.
    void opened();
    /// After any edit, and for a new level.
    void levelChanged();
    /// Likewise, but only if more than objects may have changed.
    void setupChanged();
    /// For a new frame, but while playing no more often than figures can be read.
    void figuresChanged();
    void artChanged();
    void currentTypeChanged();
    void highlightChanged();
    /// Something for the status bar.
    void said(const QString& message);
    void clickedInPanel();
    void findingChosen(const broadscope::Finding& finding);
    /// Chosen by the user, and not by a breakpoint.
    void findingVisited(const broadscope::Finding& finding);
    void walkRequested();
    void shrinkRequested(const broadscope::Finding& finding);
    void exampleRequested(broadscope::FaultKind fault);
    /// A view asks the canvas to show the selection.
    void revealRequested();

private:
    void dropVanishedSelection();
    void takeFrame();

    QTimer m_figureTimer;

    TypeId m_currentType{};
    std::optional<TypePair> m_highlightedCell;
    std::optional<NodeKey> m_clickedNode;
    std::optional<WalkStop> m_walk;
    FramePtr m_walkedFrame;
    std::optional<Level> m_savedRun;
    std::shared_ptr<const Art> m_art;
    std::shared_ptr<const TraceSource> m_trace;
    std::shared_ptr<const Setup> m_mirrored;
    std::optional<FrameNumber> m_savedTo;
    bool m_revealIsDue = false;
    bool m_faultsAreHidden = false;
};

/// Of one selected object, or of two the one that went looking for the other.
std::optional<Slot> querierAmong(const Frame& frame, std::span<const Identity> selection);

}  // namespace broadscope::ui
