#pragma once

#include "core/base/diagnostic.h"

#include <QElapsedTimer>
#include <QHostAddress>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <optional>

namespace broadscope::ui {

/// Takes games over TCP, one at a time. It reads no faster than its user does, so a game that is too quick finds its
/// socket full, and drops frames.
class Listener : public QObject {
    Q_OBJECT

public:
    /// The capture clients have it too.
    static constexpr quint16 usualPort = 7447;

    struct Endpoint {
        QHostAddress host = QHostAddress::LocalHost;
        quint16 port = usualPort;
    };

    /// From "", "PORT", "ADDRESS" or "ADDRESS:PORT". It is on loopback unless an address is named.
    static std::optional<Endpoint> endpointOf(const QString& text);

    Listener();

    /// Port 0 takes any that is free.
    [[nodiscard]] std::optional<Diagnostic> listen(const QString& endpoint);
    /// With no further signal.
    void stop();

    [[nodiscard]] bool isListening() const { return m_server.isListening(); }
    [[nodiscard]] bool hasGame() const { return m_game != nullptr; }

    /// Returns true if a second game has connected, and is waiting for the current one to disconnect or fall silent.
    [[nodiscard]] bool hasWaitingGame() const { return hasGame() && m_server.hasPendingConnections(); }

    [[nodiscard]] quint16 port() const { return m_server.serverPort(); }
    /// "127.0.0.1:7447"
    [[nodiscard]] QString address() const;

    /// One of these answers each `received`.
    void readOn();
    void hangUp();

Q_SIGNALS:
    /// "the game at 127.0.0.1:51234"
    void connected(const QString& game);
    void received(const QByteArray& bytes);
    void disconnected();

    /// Emitted when a game connects while another is connected. `notice` tells the user what happens to it.
    void secondGameConnected(const QString& notice);

private:
    void announceSecondGame();
    void advance();
    void letGo();

    QTcpServer m_server;
    QTcpSocket* m_game = nullptr;
    bool m_awaitingAnswer = false;
    bool m_announcedSecondGame = false;
    QElapsedTimer m_silence;
    QTimer m_poll;
};

}  // namespace broadscope::ui
