#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <QSvgRenderer>

#if defined(Q_OS_UNIX)
#include <sys/resource.h>

#include <csignal>
#include <unistd.h>
#endif

namespace broadscope::test {

class FilesTest : public QObject {
    Q_OBJECT

    static std::string small()
    {
        return levelText("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 32, 32], 'velocity': [600, 0]}]");
    }
    static std::string contentOf(const QString& path) { return *readFile(ui::stdPath(path)); }

    /// Opens a small level from a file, and edits it.
    static QString openAndEdit(User& user)
    {
        QString path = user.write("cave.json", small());
        user.pickFile(path);
        user.key(Qt::Key_O, Qt::ControlModifier);
        user.key(Qt::Key_P);
        user.key(Qt::Key_R);
        user.key(Qt::Key_2);
        user.click({200, 200});
        return path;
    }

private Q_SLOTS:
    void savingWritesStartPositionsAndClearsTheMark()
    {
        User user;
        const QString path = openAndEdit(user);
        QVERIFY(user.window().isWindowModified());
        user.step(10);
        user.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!user.window().isWindowModified());
        VERIFY_CONTAINS(contentOf(path), "\"box\": [0, 0, 32, 32]");
        user.key(Qt::Key_N, Qt::ControlModifier);
        user.menu({"File", "Open recent", QDir::toNativeSeparators(path)});
        QCOMPARE(user.level().objects.size(), 2U);
    }

    void aValueStillBeingTypedIsSaved()
    {
        User user;
        const QString path = openAndEdit(user);
        user.clickOn("Width");
        user.key(Qt::Key_A, Qt::ControlModifier);
        user.type("77");
        user.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(contentOf(path), ", 77, 32]");
    }

    void aBadFileIsExplainedAndLeavesTheOpenLevelAlone()
    {
        User user;
        openAndEdit(user);
        const std::string before = user.saved();
        QString message;
        user.pickFile(user.write("bad.json", levelText("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, -4, 1]}]")));
        user.answer("OK", &message);
        user.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(message.toStdString(), "bad.json: objects[0].box: width is -4");
        QCOMPARE(user.saved(), before);
        QCOMPARE(user.undoSteps(), 1);
    }

    void unsavedWorkIsNotDiscardedUnasked()
    {
        User user;
        const QString path = openAndEdit(user);
        user.answer("Cancel");
        user.key(Qt::Key_N, Qt::ControlModifier);
        user.answer("Cancel");
        user.key(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(user.window().isVisible());
        QCOMPARE(user.level().objects.size(), 2U);
        user.answer("Save");
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(user.level().objects.empty());
        VERIFY_CONTAINS(contentOf(path), "t-1");
    }

    void aDroppedFileOpensWithItsWarnings()
    {
        User user;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(user.write("café 1.json", levelText("'veiw': [0, 0, 1, 1]")))});
        // Newer versions of Qt want a QPointF, which older ones do not take.
        constexpr bool takesPointF = std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions,
                                                             const QMimeData*, Qt::MouseButtons, Qt::KeyboardModifiers>;
        QDragEnterEvent enter(std::conditional_t<takesPointF, QPointF, QPoint>(400, 300), Qt::CopyAction, &data,
                              Qt::LeftButton, {});
        QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&user.window(), &enter);
        QApplication::sendEvent(&user.window(), &drop);
        QTRY_COMPARE(user.session().document.origin().name, "café 1.json");
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Notes), "did you mean \"view\"?");
    }

    void aChangeOnDiskIsNoticedAndNeverOverwrittenUnasked()
    {
        User user;
        const QString path = openAndEdit(user);
        const std::string theirs = levelText("'types': [{'name': 'theirs'}]");
        QCOMPARE(user.write("cave.json", theirs), path);
        QTRY_VERIFY(user.shows("Reload"));
        user.answer("Cancel");
        user.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(contentOf(path), theirs);
        user.onDialog([](QWidget& dialog) {
            QTest::mouseClick(dynamic_cast<QMessageBox&>(dialog).button(QMessageBox::Discard), Qt::LeftButton);
        });
        user.clickOn("Reload");
        QCOMPARE(user.level().setup.types.at(0).name, "theirs");
        QFile::remove(path);
        QTRY_VERIFY(user.window().isWindowModified());
    }

    void anImportedMapIsNeverWrittenOver()
    {
        User user;
        const std::string map = doubleQuoted("{'jsonVersion': '1.5.3', 'defs': {}, 'levels': [{'identifier': 'a', "
                                             "'pxWid': 9, 'pxHei': 9, 'layerInstances': []}]}");
        const QString path = user.write("map.json", map);
        QVERIFY(user.window().files().open(path));
        QString message;
        user.pickFile(path);
        user.answer("Yes");
        user.answer("OK", &message);
        user.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(message.toStdString(), "is never written over with a level");
        QCOMPARE(contentOf(path), map);
    }

    /// A limit on file size makes writes fail part-way, as a full disk does.
    void onAFullDiskTheOldFileSurvives()
    {
#if defined(Q_OS_UNIX)
        User user;
        const QString path = openAndEdit(user);
        QString message;
        user.answer("OK", &message);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{100, usual.rlim_max};
        QVERIFY(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &tiny) == 0);
        user.key(Qt::Key_S, Qt::ControlModifier);
        const bool warned = QTest::qWaitFor([&] { return !user.banner(ui::Banners::Topic::Autosave).empty(); }, 10'000);
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_CONTAINS(message.toStdString(), "cave.json: cannot be written: File too large");
        QCOMPARE(contentOf(path), small());
        QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files), QStringList{"cave.json"});
        QVERIFY(user.window().isWindowModified() && warned);
#else
        QSKIP("This system has no limit on file size.");
#endif
    }

    void inAReadOnlyFolderTheOldFileSurvives()
    {
#if defined(Q_OS_UNIX)
        User user;
        const QString path = openAndEdit(user);
        QString message;
        user.answer("OK", &message);
        QFile::setPermissions(user.path({}), QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
        // Permissions do not bind root.
        const uid_t self = geteuid();
        constexpr uid_t nobody = 65534;
        QVERIFY(self != 0 || seteuid(nobody) == 0);
        user.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(seteuid(self) == 0);
        QFile::setPermissions(user.path({}), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(message.toStdString(), "cave.json: cannot be written: ");
        QCOMPARE(contentOf(path), small());
        QVERIFY(user.window().isWindowModified());
#else
        QSKIP("This system lets files be written in a read-only folder.");
#endif
    }

    void workSurvivesTheProcessBeingKilled()
    {
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery",
                          "*.json");
        const auto copyCount = [&] { return QDir(copies.path()).entryList({"*.json"}).size(); };
        QProcess other;
        other.start(QApplication::applicationFilePath(), {ui::qs(leaveUnsavedWork)});
        QTRY_COMPARE_WITH_TIMEOUT(copyCount(), 1, 30'000);
        {
            User user;
            user.window().files().offerRecovery();
            QVERIFY2(!user.shows("Recover"), "a running window's work is not offered");
            other.kill();
            QVERIFY(other.waitForFinished());
            user.window().files().offerRecovery();
            user.settle();
            user.clickOn("Recover");
            QVERIFY(user.object("player-1").box.contains({200, 200}));
            QVERIFY(user.window().isWindowModified());
            QCOMPARE(copyCount(), 1);
        }
        QCOMPARE(copyCount(), 0);
    }

    void theCanvasExportsAsPngAndSvg()
    {
        User user("'objects': [{'id': '<b>&', 'type': 't', 'box': [0, 0, 32, 32]}]");
        user.pickFile(user.path("out.png"));
        user.menu({"File", "Export canvas as PNG"});
        const QImage png(user.path("out.png"));
        QCOMPARE(png.size(), user.window().canvas().size());
        const QPoint onObject = user.window().canvas().camera().toScreen(Vec2{24, 24}).toPoint();
        QCOMPARE(png.pixel(onObject), user.window().canvas().grab().toImage().pixel(onObject));

        user.pickFile(user.path("out.svg"));
        user.menu({"File", "Export canvas as SVG"});
        QImage drawn(png.size(), QImage::Format_RGB32);
        QPainter painter(&drawn);
        QSvgRenderer(user.path("out.svg")).render(&painter);
        QVERIFY(std::abs(qBlue(drawn.pixel(onObject)) - qBlue(png.pixel(onObject))) < 4);
    }
};

BROADSCOPE_SUITE(FilesTest)

}  // namespace broadscope::test

#include "files_test.moc"
