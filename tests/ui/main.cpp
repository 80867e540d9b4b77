#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QSettings>
#include <QStandardPaths>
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
    // The offscreen platform has this font on Linux, and the tests of layout were written for it.
    if (QSysInfo::kernelType() != "linux") QApplication::setFont({"DejaVu Sans", 9});
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // Only Linux heeds those variables. Elsewhere a name of its own keeps this run away from the user's real settings.
    const QString ownFolder = qEnvironmentVariable("XDG_CONFIG_HOME");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, ownFolder);
    QStandardPaths::setTestModeEnabled(QSysInfo::kernelType() != "linux");
    QApplication::setOrganizationName(QDir(ownFolder).dirName());
    QApplication::setApplicationName("Broadscope");
    if (!toBeKilled) return broadscope::test::runSuites(argc, argv);

    QDir(home.path()).removeRecursively();
    broadscope::test::User user;
    user.key(Qt::Key_2);
    user.click({200, 200});
    return QApplication::exec();
}
