#pragma once

#include "core/capture/trace_recorder.h"
#include "ui/files/file_controller.h"
#include "ui/playback/listener.h"

#include <QMenu>
#include <QStringList>
#include <QTimer>

#include <tuple>

namespace broadscope::ui {

/// Provides the Game menu, which attaches to a running game and converts between traces and levels.
class CaptureController : public QObject {
    Q_OBJECT

public:
    CaptureController(Document& document, Playback& playback, Navigator& navigator, SourceLoader& loader,
                      StatusMessages& messages, FileController& files, Banners& banners);

    void addControls(QMenu& menu);

    /// Starts listening for games at `endpoint`, in a form that `Listener::endpointOf` accepts. Opens an empty capture
    /// unless one is already open.
    [[nodiscard]] std::optional<Diagnostic> listen(const QString& endpoint);
    void allowOrigin(const QString& address) { m_listener.allowOrigin(address); }
    [[nodiscard]] const Listener& listener() const { return m_listener; }

private:
    using Recorded = std::optional<TraceRecorder::Failure>;

    void listenOrShowError(const QString& endpoint);
    void attachGame();
    void openRecordedBug();
    void askWhereToListen();
    void stop();
    void record(std::function<Recorded(TraceRecorder&)> work, std::function<void(bool)> then = {});
    void clearBacklog();
    void addNote(const QString& note);
    [[nodiscard]] bool isBehindGame() const;
    [[nodiscard]] QString describeListening() const;
    void showState();
    void showWarnings();
    void makeLevel();

    Document& m_document;
    Playback& m_playback;
    Navigator& m_navigator;
    SourceLoader& m_loader;
    StatusMessages& m_messages;
    FileController& m_files;
    Banners& m_banners;
    Listener m_listener;
    QAction* m_switch = nullptr;
    std::uint64_t m_listenGeneration =
        0;  ///< This rises each time listening stops, so that late replies can be ignored.
    std::size_t m_warningsShown = 0;
    QString m_failure;              ///< Why the last connection ended, if it ended badly.
    FrameNumber m_failedAfter = 0;  ///< The newest frame at that time. A newer frame makes the failure old news.
    QStringList m_notes;            ///< Every failure of this capture, and the reader's notes on it.
    std::tuple<QString, qsizetype, bool> m_banner;  ///< The text last posted, the number of notes, and if listening.
    QTimer m_backlogTimer;
};

}  // namespace broadscope::ui
