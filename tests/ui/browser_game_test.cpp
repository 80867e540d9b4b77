#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"
#include "ui/capture/capture_controller.h"

#include <QtWebSockets/QWebSocket>

namespace broadscope::test {

class BrowserGameTest : public QObject {
    Q_OBJECT

    static void openPage(const User& user, QWebSocket& page)
    {
        page.open(QUrl(QString("ws://127.0.0.1:%1").arg(user.window().capturing().listener().port())));
    }

    /// Returns a trace whose frames each have a note of the given length.
    static QByteArray traceOf(std::size_t frames, std::size_t noteLength)
    {
        const std::string frame =
            "'objects': [{'id': 'größe', 'box': [0, 0, 9, 9]}], 'notes': ['" + std::string(noteLength, 'x') + "']";
        return QByteArray::fromStdString(traceText("", std::vector<std::string>(frames, frame)));
    }

    static FrameNumber newest(const User& user) { return user.session().playback.view().held.last; }

private Q_SLOTS:
    void onlyPagesFromThisComputerAreAcceptedUnnamed()
    {
        ui::PageOrigins origins;
        const QHostAddress here = QHostAddress::LocalHost;
        for (const char* own :
             {"http://localhost:5173", "http://127.0.0.1", "http://[::1]:80", "https://game.localhost", "file://"}) {
            QVERIFY2(origins.accepts(own, here), own);
            QVERIFY2(!origins.accepts(own, QHostAddress("192.0.2.1")), own);
        }
        for (const char* other : {"https://example.com", "http://localhost.example.com", "http://127.0.0.1.example.com",
                                  "http://notlocalhost", "null"})
            QVERIFY2(!origins.accepts(other, here), other);

        origins.allow("https://Example.com:443/games/mine?x=1");
        QVERIFY(origins.accepts("https://example.com", here));
        for (const char* other : {"http://example.com", "https://example.com:444", "https://a.example.com"})
            QVERIFY2(!origins.accepts(other, here), other);
        for (const char* wrong : {"", "*", "example.com"}) QVERIFY2(!ui::PageOrigins::originOf(wrong), wrong);
    }

    void messagesOfAnyKindAndSizeJoinIntoOneTrace()
    {
        User user;
        QVERIFY(!user.window().capturing().listen("0"));
        QWebSocket page("http://localhost:8000");
        openPage(user, page);
        QTRY_COMPARE_WITH_TIMEOUT(page.state(), QAbstractSocket::ConnectedState, 60'000);

        // The last message is larger than what the listener holds at once, and the page closes straight after it.
        const QByteArray bytes = traceOf(8, 1'000'000);
        const qsizetype firstCut = bytes.indexOf("xxx");
        page.sendTextMessage(QString::fromUtf8(bytes.left(firstCut)));
        page.sendBinaryMessage(bytes.mid(firstCut, 3'000'000));
        page.sendBinaryMessage(bytes.mid(firstCut + 3'000'000));
        QTRY_COMPARE_WITH_TIMEOUT(page.bytesToWrite(), 0, 60'000);
        page.close();
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 7, 60'000);
        QVERIFY(user.frame().identityNamed("größe"));
        QTRY_VERIFY_WITH_TIMEOUT(user.banner(ui::Banners::Topic::Capture).starts_with("The game has disconnected"),
                                 60'000);
    }

    void aPageFromElsewhereIsTurnedAwayUntilItIsAllowed()
    {
        User user;
        QVERIFY(!user.window().capturing().listen("0"));
        QWebSocket refused("https://example.com");
        openPage(user, refused);
        QTRY_VERIFY_WITH_TIMEOUT(!user.banner(ui::Banners::Topic::Page).empty(), 60'000);
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Page), "https://example.com");
        QTRY_COMPARE_WITH_TIMEOUT(refused.state(), QAbstractSocket::UnconnectedState, 60'000);

        user.clickOn("Allow this page");
        QWebSocket page("https://example.com");
        openPage(user, page);
        QTRY_COMPARE_WITH_TIMEOUT(page.state(), QAbstractSocket::ConnectedState, 60'000);
        page.sendBinaryMessage(traceOf(3, 1));
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 2, 60'000);
    }
};

BROADSCOPE_SUITE(BrowserGameTest)

}  // namespace broadscope::test

#include "browser_game_test.moc"
