#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"
#include "ui/capture/capture_controller.h"
#include "ui/capture/client_files.h"

#include <QFileDialog>
#include <QListWidget>
#include <QTextBrowser>
#include <QTreeWidget>

namespace broadscope::test {

class AttachTest : public QObject {
    Q_OBJECT

    /// Opens the dialog, chooses an engine, does something there, and closes it.
    static void inDialog(User& user, const QString& engine, const std::function<void(QWidget&)>& act)
    {
        user.onDialog([&](QWidget& dialog) {
            auto& list = *dialog.findChild<QListWidget*>();
            QListWidgetItem* item = list.findItems(engine, Qt::MatchExactly).at(0);
            list.scrollToItem(item);
            user.clickOn(*list.viewport(), list.visualItemRect(item).center());
            act(dialog);
            user.clickOn("Close");
        });
        user.menu({"Game", "Attach a game"});
    }

private Q_SLOTS:
    void everyEngineHasItsFilesAndItsPage()
    {
        const User user;
        for (const ui::EngineClient& client : ui::engineClients()) {
            const std::string title = client.title.toStdString();
            const std::vector<ui::ClientFile> files = ui::filesOf(client);
            QVERIFY2(std::ssize(files) >= client.files.size(), title.c_str());
            QVERIFY2(QFile::exists(":/docs/engines/" + client.page + ".md"), title.c_str());

            // Each function that the dialog tells the user to call must be in the files that it saves.
            static const QRegularExpression call(R"((\w+)\()");
            for (const QRegularExpressionMatch& match : call.globalMatch(client.code)) {
                const QByteArray name = match.captured(1).toUtf8();
                const auto hasIt = [&](const ui::ClientFile& file) { return file.bytes.contains(name); };
                QVERIFY2(std::ranges::any_of(files, hasIt), name.constData());
            }
        }
    }

    void theClientIsSavedIntoTheProject()
    {
        User user;
        QVERIFY(QDir().mkpath(user.path("my game")));
        inDialog(user, "Godot 3", [&](QWidget& dialog) {
            VERIFY_CONTAINS(dialog.findChild<QTextBrowser*>()->toPlainText().toStdString(), "autoload");
            user.pickFile(user.path("my game"));
            user.clickOn("Save into my project");
        });
        QCOMPARE(bytesOf(user.path("my game/addons/broadscope/broadscope.gd").toStdString()),
                 bytesOf((sourceFolder() / "core/capture/client/godot3/broadscope.gd").string()));
        QVERIFY(QFile::exists(user.path("my game/addons/broadscope/plugin.cfg")));
        QVERIFY(!user.window().capturing().listener().isListening());
    }

    void aChangedClientIsReplacedOnlyIfTheUserAgrees()
    {
        User user;
        QVERIFY(QDir().mkpath(user.path("broadscope-capture")));
        const std::string own = R"({"name": "changed"})";
        const std::string path = user.write("broadscope-capture/package.json", own).toStdString();
        for (const QString answer : {"Cancel", "Replace"}) {
            QString question;
            inDialog(user, "planck", [&](QWidget& /*dialog*/) {
                user.pickFile(user.path("."));
                user.answer(answer, &question);
                user.clickOn("Save into my project");
            });
            VERIFY_CONTAINS(question.toStdString(), "broadscope-capture/package.json");
            QCOMPARE(bytesOf(path) == own, answer == "Cancel");
            QCOMPARE(QFile::exists(user.path("broadscope-capture/src/index.mjs")), answer == "Replace");
        }
    }

    void theRecordedBugIsDiagnosedWithNothingInstalled()
    {
        User user;
        for (int time = 0; time < 2; ++time) user.menu({"Game", "Open a recorded bug"});
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().playback.view().trace->read, 60'000);
        user.settle();
        user.clickFinding("filtered");
        VERIFY_CONTAINS(user.textIn("Why?"), "collisionFilter.mask");
        const auto& list = dynamic_cast<QTreeWidget&>(user.widget("Findings list"));
        QCOMPARE(list.findItems(": \"hero\", \"second coin\"", Qt::MatchEndsWith | Qt::MatchRecursive).size(), 1);
    }

    void theRecordedBugDoesNotLeadFileDialogsToTheCache()
    {
        User user;
        QVERIFY(user.window().files().open(user.write("mine.json", R"({"format": "broadscope-level", "version": 1})")));
        user.menu({"Game", "Open a recorded bug"});
        user.onDialog([&](QWidget& dialog) {
            const QDir shown = dynamic_cast<QFileDialog&>(dialog).directory();
            dialog.close();
            QVERIFY2(shown.exists("mine.json"), qPrintable(shown.path()));
        });
        user.key(Qt::Key_O, Qt::ControlModifier);
    }
};

BROADSCOPE_SUITE(AttachTest)

}  // namespace broadscope::test

#include "attach_test.moc"
