#include "ui/files/trace_saving.h"

#include "core/capture/trace_reader.h"
#include "core/capture/trace_writer.h"
#include "ui/document/saving.h"
#include "ui/jobs/progress_dialog.h"
#include "ui/playback/playback.h"
#include "ui/state/source_loader.h"
#include "ui/state/status_messages.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileDialog>

namespace broadscope::ui {

QString askWhereToSaveTrace(const FileController& files, QWidget& window, const QString& title, const QString& ending)
{
    const QString compact = QObject::tr("Compact traces (*.bstrace)");
    const QString lines = QObject::tr("JSON Lines (*.jsonl)");
    const bool isCompact = ending.endsWith(".bstrace");
    QFileDialog dialog(&window, title, files.suggestedPath(ending),
                       isCompact ? compact + ";;" + lines : lines + ";;" + compact);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(isCompact ? "bstrace" : "jsonl");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter == compact ? "bstrace" : "jsonl"); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool saveAsTrace(Playback& playback, SourceLoader& loader, StatusMessages& messages, const FileController& files,
                 QWidget& window)
{
    const auto refuse = [&](const QString& why) {
        showError(&window, QObject::tr("Not saved"), why);
        return false;
    };
    if (playback.frame() == nullptr) return refuse(QObject::tr("There are no frames yet."));
    if (playback.source().can.edit) playback.setPlaying(false);
    const QString path = askWhereToSaveTrace(files, window, QObject::tr("Save as a trace"), ".bstrace");
    if (path.isEmpty()) return false;

    const FrameNumber last = playback.view().held.last;
    const std::shared_future<std::optional<Level>> run = playback.runAsLevel();
    const auto error = runWithProgressDialog(
        &window, QObject::tr("Saving the trace"),
        [path, last, run, source = loader.traceFile()](const Progress& progress) {
            const TraceForm form = formForName(stdPath(path));
            return saveFile({stdPath(path), FileKind::Trace}, [&](const ByteSink& sink) -> std::optional<Diagnostic> {
                std::optional<Diagnostic> failure;
                if (source) failure = copyTrace(source->path, std::nullopt, form, sink, progress);
                if (!source && run.get()) writeRunAsTrace(*run.get(), last, form, sink, progress);
                return progress(1) ? failure : Diagnostic{.cause = "cancelled"};
            });
        });
    if (!error) return false;
    if (*error) return refuse(qs((*error)->text()));
    loader.markCaptureSaved(last);
    messages.show(QObject::tr("Saved the trace as %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

}  // namespace broadscope::ui
