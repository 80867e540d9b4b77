#include "ui/shell/trace_saving.h"

#include "core/capture/trace_reader.h"
#include "core/capture/trace_writer.h"
#include "ui/document/saving.h"
#include "ui/shell/background.h"
#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QFileDialog>

namespace broadscope::ui {
namespace {

QString askWhereToSaveTrace(const Files& files, QWidget& window)
{
    const QString compact = QObject::tr("Compact traces (*.bstrace)");
    QFileDialog dialog(&window, QObject::tr("Save as a trace"), files.suggestedPath(".bstrace"),
                       compact + ";;" + QObject::tr("JSON Lines (*.jsonl)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("bstrace");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter == compact ? "bstrace" : "jsonl"); });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

}  // namespace

bool saveAsTrace(Session& session, const Files& files, QWidget& window)
{
    const auto refuse = [&](const QString& why) {
        showError(&window, QObject::tr("Not saved"), why);
        return false;
    };
    if (session.frame() == nullptr) return refuse(QObject::tr("There are no frames yet."));
    if (!session.trace()) session.playback.setPlaying(false);
    const QString path = askWhereToSaveTrace(files, window);
    if (path.isEmpty()) return false;
    if (checkOverwrite({stdPath(path), FileKind::Trace}))
        return refuse(QObject::tr("%1 is not a trace, and is not written over. Choose another name.").arg(path));

    const FrameNumber last = session.playback.view().held.last;
    const std::shared_future<std::optional<Level>> run = session.playback.runAsLevel();
    const auto error = inBackground(&window, QObject::tr("Saving the trace…"),
                                    [path, last, run, source = session.trace()](const Progress& progress) {
                                        const TraceForm form = formForName(stdPath(path));
                                        return saveStream(path, [&](const ByteSink& sink) -> std::optional<Diagnostic> {
                                            std::optional<Diagnostic> failure;
                                            if (source)
                                                failure = copyTrace(source->path, std::nullopt, form, sink, progress);
                                            if (!source && run.get())
                                                writeRunAsTrace(*run.get(), last, form, sink, progress);
                                            return progress(1) ? failure : Diagnostic{.cause = "cancelled"};
                                        });
                                    });
    if (!error) return false;
    if (*error) return refuse(qs((*error)->text()));
    session.markCaptureSaved(last);
    Q_EMIT session.said(QObject::tr("Saved the trace as %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

}  // namespace broadscope::ui
