#pragma once

#include "ui/playback/page_origins.h"

#include <QPointer>
#include <QTcpSocket>

class QWebSocket;

namespace broadscope::ui {

/// The bytes that one game sends: over plain TCP, or from a browser as WebSocket messages. It holds only a little
/// that has not been taken, so a game that sends too much finds its socket full.
class GameConnection : public QObject {
    Q_OBJECT

public:
    /// Takes ownership of the socket. `origins` must outlive the connection.
    GameConnection(QTcpSocket& socket, const PageOrigins& origins, QObject& parent);

    /// Returns what has arrived since the last call, which may be nothing.
    [[nodiscard]] QByteArray take();
    [[nodiscard]] bool isOpen() const;
    void abort();

Q_SIGNALS:
    /// Emitted when bytes have arrived, or the connection has closed.
    void changed();
    void pageRefused(const QString& origin);

private:
    enum class Protocol : std::uint8_t { Undecided, Tcp, WebSocket };

    void chooseProtocol();
    void startHandshake();
    void adopt(QWebSocket& page);
    void receiveMessage(const QByteArray& bytes);

    QPointer<QTcpSocket> m_socket;  ///< Qt deletes it if the handshake of a WebSocket fails.
    const PageOrigins& m_origins;
    Protocol m_protocol = Protocol::Undecided;
    QWebSocket* m_page = nullptr;
    QByteArray m_messages;
};

}  // namespace broadscope::ui
