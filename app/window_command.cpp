#include "app/commands.h"
#include "app/console.h"
#include "core/base/text.h"
#include "core/course/lesson_file.h"
#include "ui/capture/capture_controller.h"
#include "ui/shell/main_window.h"
#include "ui/theme/translation.h"
#include "ui/theme/wording.h"

#include <QApplication>

#include <iostream>

namespace broadscope::app {
namespace {

bool hasDisplay()
{
#if defined(Q_OS_LINUX)
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

}  // namespace

Exit WindowCommand::execute(char* program) const
{
    // A name that is no file is likelier a mistyped command, and belongs in the terminal rather than in a dialog.
    std::error_code unknown;
    const bool missing = !input.file.empty() && !std::filesystem::exists(input.file, unknown);
    if (missing && Console::takesErrors())
        return refuse({input.file, {}, "there is no such file or command; see broadscope --help"});
    if (listen && !ui::Listener::endpointOf(ui::qs(*listen)))
        return refuse(
            {{}, "--listen", inQuotes(*listen) + " is not a port, nor an address and port such as 192.168.1.20:7447"});
    if (!hasDisplay()) {
        if (!input.file.empty() && !input.namesTrace() && !isLesson(input.file) && !input.load()) return Exit::BadInput;
        return refuse(
            {.cause =
                 "the window needs a display, and there is none; the commands in broadscope --help work without one"});
    }

    int argumentCount = 1;
    const QApplication application(argumentCount, &program);
    QApplication::setOrganizationName("Broadscope");
    QApplication::setApplicationName("Broadscope");
    QApplication::setDesktopFileName("broadscope");
    QApplication::setApplicationVersion(BROADSCOPE_VERSION);
    ui::installTranslations();
    ui::chooseFont();
    // On Windows, widgets get our font only if a theme is applied before they are made. The window then applies the
    // theme that the user chose.
    ui::Theme::darkTheme().apply();
    ui::MainWindow window;
    window.show();
    const bool opened = !input.file.empty() && window.files().open(ui::qPath(input.file), {input.choices});
    for (const std::string& origin : origins) window.capturing().allowOrigin(ui::qs(origin));
    if (listen) {
        if (const auto error = window.capturing().listen(ui::qs(*listen))) return refuse(*error);
        std::cerr << "listening on " << window.capturing().listener().address().toStdString() << std::endl;
    }
    if (!opened && !listen) window.files().openDemo(ui::demos().front());
    window.files().offerRecovery();
    QApplication::exec();
    return Exit::Fine;
}

}  // namespace broadscope::app
