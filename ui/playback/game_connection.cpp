#include "ui/playback/game_connection.h"

#include "core/capture/trace.h"

#include <QtWebSockets/QWebSocket>
#include <QtWebSockets/QWebSocketCorsAuthenticator>
#include <QtWebSockets/QWebSocketServer>

#include <utility>

namespace broadscope::ui {
namespace {

constexpr qint64 mostBytesWaiting = qint64{2} << 20U;

}  // namespace

GameConnection::GameConnection(QTcpSocket& socket, const PageOrigins& origins, QObject& parent)
    : QObject(&parent), m_socket(&socket), m_origins(origins)
{
    socket.setParent(this);
    socket.setReadBufferSize(mostBytesWaiting);
    connect(&socket, &QTcpSocket::readyRead, this, &GameConnection::changed);
    connect(&socket, &QTcpSocket::disconnected, this, &GameConnection::changed);
}

QByteArray GameConnection::take()
{
    if (m_protocol == Protocol::Undecided) chooseProtocol();
    if (m_protocol == Protocol::Tcp) return m_socket->bytesAvailable() > 0 ? m_socket->readAll() : QByteArray();
    // A message is read only once it is all there, so the socket must have room for one of any size.
    if (m_page != nullptr) m_page->setReadBufferSize(0);
    return std::exchange(m_messages, {});
}

bool GameConnection::isOpen() const
{
    return m_socket != nullptr && m_socket->state() == QAbstractSocket::ConnectedState;
}

void GameConnection::abort()
{
    if (m_socket) m_socket->abort();
}

void GameConnection::chooseProtocol()
{
    const QByteArray request = "GET ";
    const QByteArray start = m_socket->bytesAvailable() > 0 ? m_socket->peek(request.size()) : QByteArray();
    if (start == request) {
        startHandshake();
    } else if (!request.startsWith(start)) {
        m_protocol = Protocol::Tcp;
    }
}

void GameConnection::startHandshake()
{
    m_protocol = Protocol::WebSocket;
    auto* server = new QWebSocketServer("Broadscope", QWebSocketServer::NonSecureMode, this);
    connect(server, &QWebSocketServer::originAuthenticationRequired, this,
            [this, peer = m_socket->peerAddress()](QWebSocketCorsAuthenticator* page) {
                page->setAllowed(m_origins.accepts(page->origin(), peer));
                if (!page->allowed()) Q_EMIT pageRefused(page->origin());
            });
    connect(server, &QWebSocketServer::newConnection, this,
            [this, server] { adopt(*server->nextPendingConnection()); });
    server->handleConnection(m_socket);
}

void GameConnection::adopt(QWebSocket& page)
{
    m_page = &page;
    page.setParent(this);
    page.setReadBufferSize(0);
    page.setMaxAllowedIncomingFrameSize(limits::traceRecordOnSocket);
    page.setMaxAllowedIncomingMessageSize(limits::traceRecordOnSocket);
    connect(&page, &QWebSocket::binaryMessageReceived, this, &GameConnection::receiveMessage);
    connect(&page, &QWebSocket::textMessageReceived, this,
            [this](const QString& text) { receiveMessage(text.toUtf8()); });
    connect(&page, &QWebSocket::disconnected, this, &GameConnection::changed);
}

void GameConnection::receiveMessage(const QByteArray& bytes)
{
    m_messages += bytes;
    // A WebSocket reads all that it can, so it is held back by leaving its socket no room.
    if (m_messages.size() > mostBytesWaiting) m_page->setReadBufferSize(1);
    Q_EMIT changed();
}

}  // namespace broadscope::ui
