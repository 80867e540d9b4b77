#include "ui/files/export_menu.h"

#include "core/base/text.h"
#include "core/formats/export.h"
#include "core/level/edits/reimport.h"
#include "ui/document/document.h"
#include "ui/document/saving.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"
#include "ui/widgets/actions.h"

#include <QFileDialog>

namespace broadscope::ui {
namespace {

struct ExportTarget {
    ExportFormat format = ExportFormat::Tiled;
    QString title;
    QString ending;
    QString filter;
};

void exportAs(const ExportTarget& target, const FileController& files, Document& document, StatusMessages& messages,
              QWidget& window)
{
    const auto refuse = [&](const QString& why) { showError(&window, QObject::tr("Not exported"), why); };
    // A trial export comes before the file dialog, so that a level with too many types is refused at once.
    const Result<std::string> trial =
        target.format == ExportFormat::Tiled ? std::string() : exportLevel(document.level(), target.format, {});
    if (!trial) return refuse(QObject::tr("The level %1.").arg(qs(trial.error().cause)));
    QFileDialog dialog(&window, QObject::tr("Export"), files.suggestedPath(target.ending), target.filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(target.ending).suffix());
    if (dialog.exec() != QDialog::Accepted) return;
    const QString path = dialog.selectedFiles().value(0);
    if (QFileInfo(path).exists() && QFileInfo(path) == QFileInfo(document.origin().path))
        return refuse(QObject::tr("%1 is the open file. Choose another name.").arg(path));
    OutputFile output = exportOutput(document.level(), target.format, stdPath(path));
    output.confirmed = true;
    if (const auto error = saveFile(output, *exportLevel(document.level(), target.format, output.path)))
        return refuse(qs(error->text()));
    messages.show(QObject::tr("Exported %1").arg(QDir::toNativeSeparators(path)));
}

void importLayers(const FileController& files, Document& document, StatusMessages& messages, QWidget& window)
{
    const auto refuse = [&](const QString& why) { showError(&window, QObject::tr("Not imported"), why); };
    const QString path = QFileDialog::getOpenFileName(
        &window, QObject::tr("Import layers"), QFileInfo(files.suggestedPath({})).path(),
        QObject::tr("Unity and Godot settings (Physics2DSettings.asset project.godot);;All files (*)"));
    if (path.isEmpty()) return;
    const Result<LoadedLevel> loaded = loadLevel(stdPath(path));
    if (!loaded) return refuse(qs(loaded.error().text()));
    const bool hasMatrix = loaded->format == LevelFormat::Unity;
    if (!hasMatrix && loaded->format != LevelFormat::Godot)
        return refuse(
            QObject::tr("%1 is neither Unity's Physics2DSettings.asset nor Godot's project.godot.").arg(path));
    Result<Edit> edit = adoptLayers(document.setup(), loaded->level.setup, hasMatrix);
    if (!edit) return refuse(path + ": " + qs(edit.error().cause));
    document.edit(QObject::tr("Import layers"), std::move(*edit));
    QString text = QObject::tr("Imported %1 as types.").arg(qs(counted(loaded->level.setup.types.size(), "layer")));
    for (const Diagnostic& note : loaded->notes) text += QObject::tr(" Note: %1.").arg(qs(note.cause));
    messages.show(text);
}

}  // namespace

void addExchangeCommands(QMenu& menu, const FileController& files, Document& document, StatusMessages& messages,
                         QWidget& window)
{
    addCommand(menu, QObject::tr("Import &Unity or Godot layers…"), {},
               [&] { importLayers(files, document, messages, window); });
    QMenu* exports = menu.addMenu(QObject::tr("&Export"));
    const std::vector<ExportTarget> targets{
        {ExportFormat::Tiled, QObject::tr("Level as a &Tiled map…"), "-export.tmx",
         QObject::tr("Tiled maps (*.tmx *.tmj)")},
        {ExportFormat::Box2d, QObject::tr("Matrix as &Box2D constants…"), "-filters.h", QObject::tr("C headers (*.h)")},
        {ExportFormat::Godot, QObject::tr("Matrix as &Godot layers and masks…"), "-godot.txt",
         QObject::tr("Text (*.txt)")},
        {ExportFormat::Unity, QObject::tr("Matrix as &Unity's value…"), "-unity.txt", QObject::tr("Text (*.txt)")},
        {ExportFormat::Csv, QObject::tr("Matrix as &CSV…"), "-matrix.csv", QObject::tr("CSV files (*.csv)")}};
    for (const ExportTarget& target : targets)
        addCommand(*exports, target.title, {}, [&, target] { exportAs(target, files, document, messages, window); });
}

}  // namespace broadscope::ui
