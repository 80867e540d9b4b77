#include "ui/jobs/progress_dialog.h"

#include "ui/theme/dialogs.h"
#include "ui/theme/wording.h"

#include <QProgressDialog>

namespace broadscope::ui {

void waitWithProgressDialog(QWidget* parent, const QString& activity, BackgroundJob& job)
{
    std::optional<QString> failure;
    const QObject receiver;
    QObject::connect(&job, &BackgroundJob::failed, &receiver, [&failure](const QString& why) { failure = why; });

    if (!job.waitFor(std::chrono::milliseconds(250))) {
        QProgressDialog dialog({}, QObject::tr("Cancel"), 0, 0, parent);
        dialog.setWindowTitle("Broadscope");
        dialog.setLabel(plainLabel(activity + "…"));
        dialog.setAutoReset(false);
        QObject::connect(&job, &BackgroundJob::ended, &dialog, &QDialog::accept);
        QObject::connect(&dialog, &QProgressDialog::canceled, &job, &BackgroundJob::cancel);
        // A modal dialog handles events inside `setValue`, so that must not be called from the job's own signal.
        const auto showProgress = [&dialog](double done) {
            if (!dialog.isVisible()) return;
            dialog.setMaximum(100);
            dialog.setValue(qRound(done * 100));
        };
        QObject::connect(&job, &BackgroundJob::progressed, &dialog, showProgress, Qt::QueuedConnection);
        dialog.exec();
        job.cancel();
    }
    if (failure) showError(parent, "Broadscope", QObject::tr("%1 failed: %2.").arg(activity, *failure));
}

}  // namespace broadscope::ui
