#pragma once

#include "core/level/level.h"
#include "ui/state/state_fwd.h"

#include <QObject>

#include <memory>
#include <optional>

namespace broadscope::ui {

struct Origin;
struct TraceSource;

/// Opens a level, a trace or a live capture, and keeps the document and the playback in step with each other.
class SourceLoader : public QObject {
    Q_OBJECT

public:
    SourceLoader(Document& document, Playback& playback);

    /// Opens a level. A saved run is shown with its recorded edits applied, and replays itself until it is edited.
    void open(Level level, Origin origin);

    /// Opens a trace or a live capture. The document becomes a read-only copy of the game's types and settings.
    void openTrace(std::shared_ptr<const TraceSource> trace, Origin origin);

    /// Starts the open source again from its first frame.
    void restart();

    /// Returns what a restart runs: the level, or the saved run that it was opened from.
    [[nodiscard]] const Level& levelToRun() const;

    /// Returns the file of the open trace or live capture, for code that reads that file. Returns null for a level.
    /// To learn what the source can do or holds, ask `Playback::source`.
    [[nodiscard]] const std::shared_ptr<const TraceSource>& traceFile() const { return m_trace; }

    /// Returns true if a live capture has frames that have not been saved as a trace.
    [[nodiscard]] bool hasUnsavedCapture() const;
    void markCaptureSaved(FrameNumber last) { m_savedTo = last; }

    /// Returns true if a live game has sent data that is still waiting to be read and audited.
    [[nodiscard]] bool hasBacklog() const { return m_hasBacklog; }
    void setBacklog(bool waiting);

Q_SIGNALS:
    void backlogChanged();

private:
    void forgetExpectations();
    void load();
    void copyGameSetup();

    Document& m_document;
    Playback& m_playback;
    std::optional<Level> m_savedRun;
    std::shared_ptr<const TraceSource> m_trace;
    std::shared_ptr<const Setup> m_copiedSetup;
    std::optional<FrameNumber> m_savedTo;
    bool m_hasBacklog = false;
};

}  // namespace broadscope::ui
