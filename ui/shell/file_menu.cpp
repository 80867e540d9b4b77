#include "ui/overlays/picture.h"
#include "ui/shell/actions.h"
#include "ui/shell/menus.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QApplication>
#include <QFileDialog>

namespace broadscope::ui {
namespace {

void exportPicture(const QString& format, Files& files, Session& session, Canvas& canvas)
{
    // The frame that was on show when the user asked, even if play goes on behind the dialog.
    const FramePtr frame = session.playback.frame();
    const std::vector<Finding> findings = session.playback.view().findings;
    const std::optional<WalkStop> walk = session.walk();
    if (!frame) return;
    QFileDialog dialog(canvas.window(), QObject::tr("Export the canvas"), files.suggestedPath('.' + format),
                       QString("%1 (*.%2)").arg(format.toUpper(), format));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(format);
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path = dialog.selectedFiles().value(0);
    const Picture picture{
        *frame,
        canvas.camera(),
        Theme::of(QApplication::palette()),
        canvas.overlays(),
        {.selection = session.selection.items(), .findings = findings, .walk = walk, .art = canvas.art()},
        canvas.devicePixelRatioF()};
    if (const auto error = picture.save(path))
        return showError(canvas.window(), QObject::tr("Not exported"), qs(error->text()));
    Q_EMIT session.said(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
}

void listRecentFiles(QMenu& menu, Files& files)
{
    menu.clear();
    for (const QString& path : Files::recent())
        menu.addAction(literal(QDir::toNativeSeparators(path)), &files, [&files, path] { files.open(path); });
    if (menu.isEmpty()) return menu.addAction(QObject::tr("No files yet"))->setEnabled(false);
    menu.addSeparator();
    menu.addAction(QObject::tr("Clear this list"), &Files::forgetRecent);
}

}  // namespace

void fillFileMenu(QMenu& menu, Files& files, MapFollower& maps, Session& session, Canvas& canvas)
{
    addCommand(menu, QObject::tr("&New"), {QKeySequence::New}, [&] { files.startNew(); });
    addCommand(menu, QObject::tr("&Open…"), {QKeySequence::Open}, [&] { files.chooseAndOpen(); });
    QMenu* recent = menu.addMenu(QObject::tr("Open &recent"));
    QObject::connect(recent, &QMenu::aboutToShow, &files, [recent, &files] { listRecentFiles(*recent, files); });
    QMenu* levels = menu.addMenu(QObject::tr("&Levels in this map"));
    QObject::connect(&menu, &QMenu::aboutToShow, &files, [levels, &files] {
        levels->clear();
        for (const std::string& name : files.levelNames())
            levels->addAction(literal(qs(name)), &files, [&files, name] { files.openLevelOfMap(name); });
        levels->setEnabled(files.levelNames().size() > 1);
    });
    QMenu* demoMenu = menu.addMenu(QObject::tr("&Demos"));
    for (const Demo& demo : demos()) addCommand(*demoMenu, demo.title, {}, [&files, demo] { files.openDemo(demo); });
    menu.addSeparator();
    addCommand(menu, QObject::tr("&Save"), {QKeySequence::Save}, [&] { files.save(); });
    addCommand(menu, QObject::tr("Save &as…"), {QKeySequence("Ctrl+Shift+S")}, [&] { files.saveAs(); });
    menu.addSeparator();
    maps.addControls(menu);
    const qsizetype firstExchange = menu.actions().size();
    addExchangeCommands(menu, files, session, *canvas.window());
    for (QAction* action : menu.actions().mid(firstExchange)) keepToLevels(*action, session);
    addCommand(menu, QObject::tr("Export canvas as &PNG…"), {}, [&] { exportPicture("png", files, session, canvas); });
    addCommand(menu, QObject::tr("Export canvas as S&VG…"), {}, [&] { exportPicture("svg", files, session, canvas); });
    menu.addSeparator();
    addCommand(menu, QObject::tr("&Quit"), {QKeySequence("Ctrl+Q")}, [&] { canvas.window()->close(); });
}

}  // namespace broadscope::ui
