#include "ui/playback/listener.h"

#include "core/base/text.h"
#include "ui/playback/game_connection.h"

#include <QNetworkProxy>
#include <QRegularExpression>

#include <chrono>
#include <utility>

namespace broadscope::ui {
namespace {

QString addressText(const QHostAddress& host, quint16 port)
{
    return QString(host.protocol() == QAbstractSocket::IPv6Protocol ? "[%1]:%2" : "%1:%2")
        .arg(host.toString())
        .arg(port);
}

}  // namespace

std::optional<Listener::Endpoint> Listener::endpointOf(const QString& text)
{
    // An IPv4 address must have all four parts, because QHostAddress would read "0" as every interface.
    static const QRegularExpression form(R"(^(?:(localhost|\d+\.\d+\.\d+\.\d+|\[[^\]]+\])(?::(?=\d)|$))?(\d{1,5})?$)");
    const QRegularExpressionMatch parts = form.match(text.trimmed());
    Endpoint endpoint;
    const QString host = parts.captured(1).remove('[').remove(']');
    bool valid = parts.hasMatch() && (host.isEmpty() || host == "localhost" || endpoint.host.setAddress(host));
    if (valid && !parts.captured(2).isEmpty()) endpoint.port = parts.captured(2).toUShort(&valid);
    return valid ? std::optional(endpoint) : std::nullopt;
}

Listener::Listener()
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    m_server.setMaxPendingConnections(1);
    connect(&m_server, &QTcpServer::newConnection, this, &Listener::advance, Qt::QueuedConnection);
    connect(&m_poll, &QTimer::timeout, this, &Listener::advance);
}

std::optional<Diagnostic> Listener::listen(const QString& endpoint)
{
    const std::optional<Endpoint> wanted = endpointOf(endpoint);
    if (!wanted)
        return Diagnostic{.cause = inQuotes(endpoint.toStdString()) +
                                   " is not a port, nor an address and port such as 192.168.1.20:7447"};
    stop();
    if (!m_server.listen(wanted->host, wanted->port)) {
        return Diagnostic{.cause = "cannot listen on " + addressText(wanted->host, wanted->port).toStdString() + ": " +
                                   m_server.errorString().toStdString()};
    }
    m_poll.start(std::chrono::milliseconds(250));
    return std::nullopt;
}

void Listener::stop()
{
    m_server.close();
    m_poll.stop();
    m_refused.clear();
    dropGame();
}

QString Listener::address() const
{
    return addressText(m_server.serverAddress(), port());
}

void Listener::readOn()
{
    m_awaitingReply = false;
    m_silence.start();
    QMetaObject::invokeMethod(this, &Listener::advance, Qt::QueuedConnection);
}

void Listener::hangUp()
{
    if (m_game == nullptr) return;
    dropGame();
    Q_EMIT disconnected();
    readOn();
}

void Listener::announceSecondGame()
{
    if (!hasWaitingGame() || !m_game->isOpen()) return;
    if (std::exchange(m_announcedSecondGame, true)) return;
    Q_EMIT secondGameConnected(tr("A second game has connected. It will be recorded when the first game disconnects, "
                                  "or sends nothing for one second."));
}

void Listener::advance()
{
    announceSecondGame();
    if (m_awaitingReply) return;
    if (const QByteArray bytes = m_game != nullptr ? m_game->take() : QByteArray(); !bytes.isEmpty()) {
        m_awaitingReply = true;
        Q_EMIT received(bytes);
        return;
    }
    // A game that hangs or is stopped in a debugger gives way to a waiting game. A game that keeps sending never does.
    constexpr qint64 longestSilence = 1000;
    const bool givesWay = m_server.hasPendingConnections() && m_silence.hasExpired(longestSilence);
    if (m_game != nullptr && (!m_game->isOpen() || givesWay)) return hangUp();
    if (m_game == nullptr && m_server.hasPendingConnections()) acceptGame();
}

void Listener::acceptGame()
{
    QTcpSocket& socket = *m_server.nextPendingConnection();
    m_game = new GameConnection(socket, m_origins, *this);
    m_announcedSecondGame = false;
    connect(m_game, &GameConnection::changed, this, &Listener::advance, Qt::QueuedConnection);
    connect(m_game, &GameConnection::pageRefused, this, [this](const QString& origin) {
        // A page that is refused keeps trying.
        constexpr qsizetype mostRefusals = 20;
        if (m_refused.contains(origin) || m_refused.size() == mostRefusals) return;
        m_refused << origin;
        Q_EMIT pageRefused(origin);
    });
    Q_EMIT connected(tr("the game at %1").arg(addressText(socket.peerAddress(), socket.peerPort())));
    readOn();
}

void Listener::dropGame()
{
    m_awaitingReply = false;
    if (m_game == nullptr) return;
    m_game->abort();
    std::exchange(m_game, nullptr)->deleteLater();
}

}  // namespace broadscope::ui
