#include "ui/playback/page_origins.h"

#include <QUrl>

namespace broadscope::ui {

std::optional<QString> PageOrigins::originOf(const QString& address)
{
    if (address == "null") return address;
    QUrl url(address.trimmed(), QUrl::StrictMode);
    if (!url.isValid() || url.scheme().isEmpty() || url.host().isEmpty()) return std::nullopt;
    if (url.port() == (url.scheme() == "https" ? 443 : 80)) url.setPort(-1);
    return url.toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment |
                        QUrl::FullyEncoded);
}

void PageOrigins::allow(const QString& address)
{
    if (const std::optional<QString> origin = originOf(address)) m_allowed << *origin;
}

bool PageOrigins::accepts(const QString& origin, const QHostAddress& peer) const
{
    // Browsers always send an origin. A program that sends none could as well have used plain TCP.
    if (origin.isEmpty()) return true;
    if (const std::optional<QString> plain = originOf(origin); plain && m_allowed.contains(*plain)) return true;
    // "null" is not trusted, because a sandboxed frame of any site sends it.
    const QUrl url(origin);
    const QString host = url.host();
    return peer.isLoopback() &&
           (url.isLocalFile() || host == "localhost" || host.endsWith(".localhost") || QHostAddress(host).isLoopback());
}

}  // namespace broadscope::ui
