#pragma once

#include "ui/playback/listener.h"
#include "ui/shell/files.h"

#include <QMenu>

namespace broadscope::ui {

/// The Game menu: attaching to a running game, and going between traces and levels.
class Capturing : public QObject {
    Q_OBJECT

public:
    Capturing(Session& session, Files& files, Banners& banners);

    void addControls(QMenu& menu);

    /// Opens an empty capture, unless one is open, and takes games at `endpoint`, as `Listener` spells it.
    [[nodiscard]] std::optional<Diagnostic> listen(const QString& endpoint);
    [[nodiscard]] const Listener& listener() const { return m_listener; }

private:
    using Recorded = std::optional<TraceRecorder::Failure>;

    void listenOrSayWhy(const QString& endpoint);
    void askWhereToListen();
    void stop();
    void record(std::function<Recorded(TraceRecorder&)> work, std::function<void(bool)> then = {});
    void showState();
    void showRemarks();
    void makeLevel();

    Session& m_session;
    Files& m_files;
    Banners& m_banners;
    Listener m_listener;
    QAction* m_switch = nullptr;
    std::uint64_t m_listenings = 0;  ///< So that an answer to an earlier one is not taken for this one's.
    std::size_t m_remarksShown = 0;
};

}  // namespace broadscope::ui
