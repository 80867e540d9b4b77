#pragma once

#include <QHostAddress>
#include <QStringList>

#include <optional>

namespace broadscope::ui {

/// Decides which web pages may send a game. Any page that the user visits can try to connect to this computer, so only
/// those that are served from it are accepted without being named.
class PageOrigins {
public:
    /// Returns an address as a browser sends it for an origin, such as "https://example.com:8080". Returns nothing if
    /// it is not a web address. A page with no address of its own has the origin "null".
    static std::optional<QString> originOf(const QString& address);

    /// `address` is in a form that `originOf` accepts.
    void allow(const QString& address);

    /// `origin` is the one that the browser sent, and `peer` is the computer that the browser runs on.
    [[nodiscard]] bool accepts(const QString& origin, const QHostAddress& peer) const;

private:
    QStringList m_allowed;
};

}  // namespace broadscope::ui
