#include "core/base/text.h"
#include "core/files/output_file.h"
#include "core/formats/export.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QAbstractButton>
#include <QComboBox>

namespace broadscope::test {

class MapsTest : public QObject {
    Q_OBJECT

    static std::string cave()
    {
        return doubleQuoted(tmx(
            R"(<tileset firstgid='1' tilewidth='16' tileheight='16' columns='1'><image source='art\tile é.png'/></tileset>
            <layer name='Ground' width='4' height='2'><data encoding='csv'>0,0,0,0,1,1,1,1</data></layer>
            <layer name='Sky' width='4' height='2'><data encoding='csv'>0,0,0,1,0,0,0,0</data></layer>
            <objectgroup name='Things'><object id='1' type='coin' x='20' y='2' width='8' height='8'><ellipse/></object></objectgroup>)"));
    }

    static std::string bytesOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
    }

    static QColor colourAt(const User& user, Vec2 point)
    {
        ui::Canvas& canvas = user.window().canvas();
        return canvas.grab().toImage().pixelColor(canvas.camera().toScreen(point).toPoint());
    }

private Q_SLOTS:
    void theDialogPreviewsItsChoicesAndTheLevelRemembersThem()
    {
        User user;
        user.pickFile(user.write("cave.tmx", cave()));
        user.onDialog([&user](QWidget& /*dialog*/) {
            const auto summary = [&] { return dynamic_cast<QLabel&>(user.widget("Summary")).text().toStdString(); };
            const QImage before = user.widget("Preview").grab().toImage();
            const std::string first = summary();
            user.choose("Role of Sky", "Solid");
            QTest::keyClicks(&user.widget("Type of coin"), "gold ");
            user.clickOn("Merge tiles into larger boxes");
            const bool previewChanged = user.widget("Preview").grab().toImage() != before;
            const std::string second = summary();
            user.clickOn("Import");
            QCOMPARE(first, "3 objects of 3 types. Merging tiles saves 3.");
            QCOMPARE(second, "7 objects of 4 types.");
            QVERIFY(previewChanged);
        });
        user.key(Qt::Key_O, Qt::ControlModifier);
        QCOMPARE(user.level().objects.size(), 7U);
        QVERIFY(user.level().setup.findType("gold coin"));
        user.pickFile(user.path("level.json"));
        user.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(bytesOf(user.path("cave.tmx")), cave());

        User later;
        QVERIFY(later.window().files().open(user.path("level.json")));
        QCOMPARE(later.banner(ui::Banners::Topic::Map), "");
        later.onDialog([&later](QWidget& /*dialog*/) {
            later.clickOn("Merge tiles into larger boxes");
            later.clickOn("Import");
        });
        later.key(Qt::Key_I, Qt::ControlModifier);
        QCOMPARE(later.level().objects.size(), 4U);
    }

    void savingTheMapInItsEditorReloadsItAndKeepsWhatWasAdded()
    {
        User user;
        user.window().files().setPlayOnOpen(false);
        QVERIFY(user.window().files().open(user.write("cave.tmx", cave())));
        user.settle();
        user.showTab("Interactions");
        user.clickCell("coin", "coin");
        user.key(Qt::Key_2);
        user.click({50, 8});
        QCOMPARE(user.level().objects.size(), 4U);
        QVERIFY(!user.write("cave.tmx", replaced(cave(), "x=\"20\"", "x=\"30\"")).isEmpty());
        QTRY_COMPARE(user.object("coin-1").box.x, 30);
        QCOMPARE(user.level().objects.size(), 4U);
        QVERIFY(user.level().setup.matrix.interacts(user.cell("coin", "coin")));
        QCOMPARE(user.banner(ui::Banners::Topic::Disk), "");

        QVERIFY(!user.write("cave.tmx", "<map").isEmpty());
        QTRY_VERIFY(user.banner(ui::Banners::Topic::Map).find("not well-formed XML") != std::string::npos);
        QCOMPARE(user.level().objects.size(), 4U);
        QVERIFY(!user.write("cave.tmx", cave()).isEmpty());
        QTRY_COMPARE(user.object("coin-1").box.x, 20);

        user.pickFile(user.path("level.json"));
        user.key(Qt::Key_S, Qt::ControlModifier);
        User later;
        QVERIFY(!user.write("cave.tmx", replaced(cave(), "x=\"20\"", "x=\"40\"")).isEmpty());
        QVERIFY(later.window().files().open(user.path("level.json")));
        later.settle();
        VERIFY_CONTAINS(later.banner(ui::Banners::Topic::Map), "cave.tmx has changed since");
        later.clickOn("Reload the map");
        QCOMPARE(later.object("coin-1").box.x, 40);
    }

    void artIsDrawnWhenItsImageIsThereAndAShapeInsideItsBox()
    {
        User user;
        const QString map = user.write("cave.tmx", cave());
        QVERIFY(user.window().files().open(map));
        user.settle();
        QVERIFY(!user.shows("Art"));
        user.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        const QColor bare = colourAt(user, {58, 8});
        QCOMPARE(colourAt(user, {20.6F, 2.6F}), bare);
        QVERIFY(colourAt(user, {24, 6}) != bare);

        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::red);
        QVERIFY(QDir().mkpath(user.path("art")) && tile.save(user.path("art/tile é.png")));
        QVERIFY(user.window().files().open(map));
        user.settle();
        QCOMPARE(colourAt(user, {58, 8}), QColor(Qt::red));
        user.clickOn("Art");
        QCOMPARE(colourAt(user, {58, 8}), bare);
    }

    void theTransparentColourIsNotDrawnAndAPropertyKeepsItsDigits()
    {
        User user;
        QImage tile(16, 16, QImage::Format_RGB32);
        tile.fill(Qt::magenta);
        QVERIFY(QDir().mkpath(user.path("art")) && tile.save(user.path("art/tile é.png")));
        const std::string worth = "<properties><property name='worth' type='float' value='1.2345678901234567'/>";
        const std::string map = replaced(cave(), "<ellipse/>", worth + "</properties>");
        for (const std::string key : {"00ff00", "ff00ff"}) {
            QVERIFY(user.window().files().open(
                user.write("cave.tmx", replaced(map, "<image ", "<image trans=\"" + key + "\" "))));
            user.settle();
            QCOMPARE(colourAt(user, {58, 8}).red() > 128, key == "00ff00");
        }
        user.pickFile(user.path("out.tmx"));
        user.menu({"File", "Export", "Level as a Tiled map"});
        VERIFY_CONTAINS(bytesOf(user.path("out.tmx")),
                        doubleQuoted("name='worth' type='float' value='1.2345678901234567'"));
    }

    void exportsNeverWriteOverTheMapAndLayersJoinTheOpenLevel()
    {
        User user;
        QVERIFY(user.window().files().open(user.write("cave.tmx", cave())));
        user.pickFile(user.path("matrix.csv"));
        user.menu({"File", "Export", "Matrix as CSV"});
        VERIFY_CONTAINS(bytesOf(user.path("matrix.csv")), "\"coin\",0,0,1");
        QVERIFY(checkOverwrite({user.path("cave.tmx").toStdString(), FileKind::TiledExport}));
        user.pickFile(user.path("out.tmx"));
        user.menu({"File", "Export", "Level as a Tiled map"});
        QCOMPARE(loadLevel(user.path("out.tmx").toStdString())->level.objects.size(), 3U);
        QVERIFY(!checkOverwrite({user.path("out.tmx").toStdString(), FileKind::TiledExport}));

        user.pickFile(
            user.write("project.godot",
                       "config_version=5\n[layer_names]\n2d_physics/layer_3=\"Coin\"\n2d_physics/layer_4=\"enemy\"\n"));
        user.menu({"File", "Import Unity or Godot layers"});
        QCOMPARE(user.level().setup.types.size(), 4U);
        QCOMPARE(user.level().setup[user.object("coin-1").type].layer, 2);
    }
};

BROADSCOPE_SUITE(MapsTest)

}  // namespace broadscope::test

#include "maps_test.moc"
