#include "ui/files/file_menu.h"

#include "ui/document/selection.h"
#include "ui/files/export_menu.h"
#include "ui/files/sharing_menu.h"
#include "ui/overlays/picture.h"
#include "ui/playback/playback.h"
#include "ui/state/game_history.h"
#include "ui/state/highlight.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QFileDialog>

namespace broadscope::ui {
namespace {

void exportPicture(const QString& format, FileController& files, Selection& selection, Playback& playback,
                   Highlight& highlight, StatusMessages& messages, Canvas& canvas)
{
    // The frame is taken before the dialog opens, because play continues behind the dialog.
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reference would follow play.
    const FramePtr frame = playback.frame();
    const std::vector<Finding> findings = playback.view().findings;
    const std::optional<WalkStop> walk = highlight.walk();
    const std::vector<Trail> trails = trailsOf(playback, selection.items());
    if (!frame) return;
    QFileDialog dialog(canvas.window(), QObject::tr("Export the canvas"), files.suggestedPath('.' + format),
                       QString("%1 (*.%2)").arg(format.toUpper(), format));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(format);
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path = dialog.selectedFiles().value(0);
    const Picture picture{*frame,
                          canvas.camera(),
                          Theme::of(QApplication::palette()),
                          canvas.overlays(),
                          {.selection = selection.items(),
                           .findings = findings,
                           .walk = walk,
                           .art = canvas.art(),
                           .trails = trails,
                           .design = canvas.designMarks()},
                          canvas.devicePixelRatioF()};
    if (const auto error = picture.save(path))
        return showError(canvas.window(), QObject::tr("Not exported"), qs(error->text()));
    messages.show(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
}

void listRecentFiles(QMenu& menu, FileController& files)
{
    menu.clear();
    for (const QString& path : FileController::recent())
        menu.addAction(literal(QDir::toNativeSeparators(path)), &files, [&files, path] { files.open(path); });
    if (menu.isEmpty()) return menu.addAction(QObject::tr("No files yet"))->setEnabled(false);
    menu.addSeparator();
    menu.addAction(QObject::tr("Clear this list"), &FileController::forgetRecent);
}

}  // namespace

void fillFileMenu(QMenu& menu, FileController& files, MapReloader& maps, Document& document, Selection& selection,
                  Playback& playback, SourceLoader& loader, Highlight& highlight, StatusMessages& messages,
                  Canvas& canvas)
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
    addExchangeCommands(menu, files, document, messages, *canvas.window());
    for (QAction* action : menu.actions().mid(firstExchange)) enableOnlyForLevels(*action, document, playback);
    addCommand(menu, QObject::tr("Export canvas as &PNG…"), {},
               [&] { exportPicture("png", files, selection, playback, highlight, messages, canvas); });
    addCommand(menu, QObject::tr("Export canvas as S&VG…"), {},
               [&] { exportPicture("svg", files, selection, playback, highlight, messages, canvas); });
    addSharingCommands(menu, files, document, playback, loader, messages, canvas);
    menu.addSeparator();
    addCommand(menu, QObject::tr("&Quit"), {QKeySequence("Ctrl+Q")}, [&] { canvas.window()->close(); });
}

}  // namespace broadscope::ui
