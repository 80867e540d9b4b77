#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/sharing/palette.h"

#include <QImageReader>

namespace broadscope::test {

/// Tries what a designer does to test a level: playing from a spot, reach, layers, search, doors and sharing.
class PlaytestingTest : public QObject {
    Q_OBJECT

    static std::string room(const std::string& things)
    {
        return doubleQuoted("<map orientation='orthogonal' width='30' height='20' tilewidth='16' tileheight='16'>"
                            "<objectgroup name='Walls'><object id='1' type='platform' y='296' width='480' height='24'/>"
                            "</objectgroup><objectgroup name='Things'>" +
                            things + "</objectgroup></map>");
    }

    static constexpr const char* player = "<object id='2' name='Player' x='20' y='280' width='12' height='16'/>";
    static constexpr const char* coin = "<object id='3' name='prize' type='coin' x='300' y='40' width='16' height='16'>"
                                        "<properties><property name='worth' type='float' value='1.23456789012'/>"
                                        "</properties></object>";

    static void open(User& user, const std::string& things)
    {
        user.window().files().setPlayOnOpen(false);
        QVERIFY(user.window().files().open(user.write("room.tmx", room(things))));
        user.settle();
    }

    static bool reachSays(const User& user, const char* words)
    {
        return QTest::qWaitFor([&] { return user.textIn("Reach").find(words) != std::string::npos; }, 60'000);
    }

private Q_SLOTS:
    void reachFollowsAnEditAndShowsTheWay()
    {
        User user;
        open(user, std::string(player) + coin);
        QVERIFY(reachSays(user, "The best jump falls"));
        user.drag({308, 48}, {308, 248});
        QVERIFY(reachSays(user, "1 of 1"));
        QTest::qWait(50);
        user.clickOn("Show me the way");
        QTRY_VERIFY_WITH_TIMEOUT(!user.seen("prize").active, 60'000);
    }

    void aGuessedStartGivesNoWarningUntilThePlayerIsMoved()
    {
        User user;
        open(user, coin);
        QVERIFY(reachSays(user, "start is a guess"));
        user.drag(user.object("player").box.centre(), {120, 280});
        QVERIFY(reachSays(user, "The best jump falls"));
    }

    void playingFromHereLeavesTheStartAlone()
    {
        User user;
        open(user, player);
        user.hover({400, 200});
        user.key(Qt::Key_H);
        QVERIFY(std::abs(user.seen("Player").box.centre().x - 400) < 2);
        QCOMPARE(user.object("Player").box.x, 20);
        QCOMPARE(user.undoSteps(), 0);
    }

    void theJumpArcFollowsThePlayersSettings()
    {
        User user;
        open(user, player);
        user.click({26, 288});
        user.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        const auto picture = [&user] {
            user.hover({200, 250});
            return user.window().canvas().grab().toImage();
        };
        const QImage plain = picture();
        user.key(Qt::Key_J);
        QTRY_VERIFY(picture() != plain);
        const QImage single = picture();
        user.enter("Extra jumps", "1");
        QCOMPARE(user.object("Player").behaviour.tuning.extraJumps, 1U);
        QTRY_VERIFY(picture() != single);
    }

    void aDoorLeadsToTheNextMap()
    {
        User user;
        QVERIFY(!user.write("cellar.tmx", room(std::string(player) + coin)).isEmpty());
        open(user, std::string(player) + "<object id='3' type='door' x='90' y='264' width='16' height='32'><properties>"
                                         "<property name='to' type='file' value='cellar.tmx'/></properties></object>");
        user.hover({200, 100});
        user.key(Qt::Key_P);
        user.hold(Qt::Key_Right, true);
        QTRY_VERIFY_WITH_TIMEOUT(user.level().find("prize") != nullptr, 60'000);
    }

    void searchFindsAPropertyAndTheInspectorShowsIt()
    {
        User user;
        open(user, std::string(player) + coin);
        user.showTab("Outline");
        user.enter("Search the outline", "worth");
        QCOMPARE(user.selected(), "prize");
        VERIFY_CONTAINS(user.textIn("Inspector"), "1.23456789012");
    }

    void aHiddenLayerStillCollides()
    {
        User user;
        open(user, player);
        user.showTab("Layers");
        user.clickItem("Layers", 0);
        user.key(Qt::Key_Space);
        QCOMPARE(user.level().setup.hiddenLayers.size(), 1U);
        user.step(30);
        VERIFY_CONTAINS(user.pairs(), "Player+platform-1");
    }

    void theMinimapMovesTheView()
    {
        User user;
        open(user, player);
        QWidget& minimap = user.widget("Minimap");
        user.clickOn(minimap, QPoint(minimap.width() / 5, minimap.height() / 2));
        QVERIFY(user.window().canvas().camera().visible().centre().x < 150);
    }

    void aGifsPaletteKeepsFlatAreasAndSmallMarks()
    {
        QImage image(256, 200, QImage::Format_RGB32);
        image.fill(0x16191d);
        for (int y = 0; y < 128; ++y) {
            for (int x = 0; x < 256; ++x) image.setPixel(x, y, qRgb(x, 2 * y, 200));
        }
        image.setPixel(9, 150, qRgb(255, 0, 0));
        const QImage indexed = ui::withPalette(image);
        QCOMPARE(indexed.colorCount(), 256);
        QCOMPARE(indexed.pixel(0, 199), image.pixel(0, 199));
        QCOMPARE(indexed.pixel(9, 150), image.pixel(9, 150));
        for (int x = 0; x < 256; ++x) QVERIFY(std::abs(qRed(indexed.pixel(x, 50)) - x) <= 24);
    }

    void theFileMenuWritesAReportAndAGif()
    {
        User user;
        open(user, std::string(player) + coin);
        user.pickFile(user.path("team.html"));
        user.menu({"File", "Export a report"});
        QTRY_VERIFY_WITH_TIMEOUT(QFileInfo(user.path("team.html")).size() > 10'000, 60'000);

        user.onDialog([&user](QWidget& /*dialog*/) {
            user.enter("Last frame", "20");
            if (user.shows("Save")) user.clickOn("Save");
        });
        user.pickFile(user.path("play.gif"));
        user.menu({"File", "Export frames as a GIF"});
        QTRY_VERIFY_WITH_TIMEOUT(QImageReader(user.path("play.gif")).imageCount() > 1, 60'000);
    }
};

BROADSCOPE_SUITE(PlaytestingTest)

}  // namespace broadscope::test

#include "playtesting_test.moc"
