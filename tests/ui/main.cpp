#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    // A test starts this program again to have a window that it can kill, and hands down its own settings folder.
    const bool toBeKilled = argc > 1 && std::string_view(argv[1]) == broadscope::test::leaveUnsavedWork;
    const QTemporaryDir home;
    if (!toBeKilled) {
        for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
            qputenv(folder, home.path().toUtf8());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("Broadscope");
    QApplication::setApplicationName("Broadscope");
    if (!toBeKilled) return broadscope::test::runSuites(argc, argv);

    QDir(home.path()).removeRecursively();
    broadscope::test::User user;
    user.key(Qt::Key_2);
    user.click({200, 200});
    return QApplication::exec();
}
