#pragma once

#include "core/base/diagnostic.h"
#include "ui/playback/page_origins.h"

#include <QElapsedTimer>
#include <QHostAddress>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <optional>

namespace broadscope::ui {

class GameConnection;

/// Accepts games over TCP or a WebSocket, one at a time. It reads only as fast as the data is handled, so a game that
/// sends too much finds its socket full, and drops frames.
class Listener : public QObject {
    Q_OBJECT

public:
    /// The default port, which the capture clients use too.
    static constexpr quint16 usualPort = 7447;

    struct Endpoint {
        QHostAddress host = QHostAddress::LocalHost;
        quint16 port = usualPort;
    };

    /// Parses "", "PORT", "ADDRESS" or "ADDRESS:PORT". The host is the loopback address unless one is given.
    static std::optional<Endpoint> endpointOf(const QString& text);

    Listener();

    /// Starts listening, or returns why it cannot. Port 0 picks any free port.
    [[nodiscard]] std::optional<Diagnostic> listen(const QString& endpoint);
    /// Stops listening and drops the current game, without emitting any signal.
    void stop();

    /// Accepts games from the web pages at this address too, besides those on this computer.
    void allowOrigin(const QString& address) { m_origins.allow(address); }

    [[nodiscard]] bool isListening() const { return m_server.isListening(); }
    [[nodiscard]] bool hasGame() const { return m_game != nullptr; }

    /// Returns true if a second game has connected, and is waiting for the current one to disconnect or fall silent.
    [[nodiscard]] bool hasWaitingGame() const { return hasGame() && m_server.hasPendingConnections(); }

    [[nodiscard]] quint16 port() const { return m_server.serverPort(); }
    /// Returns the address being listened on, such as "127.0.0.1:7447".
    [[nodiscard]] QString address() const;

    /// Asks for more data. Each `received` signal must be answered with this or with `hangUp`.
    void readOn();
    void hangUp();

Q_SIGNALS:
    /// Emitted when a game connects. `game` is a description such as "the game at 127.0.0.1:51234".
    void connected(const QString& game);
    void received(const QByteArray& bytes);
    void disconnected();

    /// Emitted when a game connects while another is connected. `notice` tells the user what happens to it.
    void secondGameConnected(const QString& notice);

    /// Emitted the first time that a web page from this origin is turned away.
    void pageRefused(const QString& origin);

private:
    void announceSecondGame();
    void advance();
    void acceptGame();
    void dropGame();

    QTcpServer m_server;
    PageOrigins m_origins;
    QStringList m_refused;
    GameConnection* m_game = nullptr;
    bool m_awaitingReply = false;
    bool m_announcedSecondGame = false;
    QElapsedTimer m_silence;
    QTimer m_poll;
};

}  // namespace broadscope::ui
