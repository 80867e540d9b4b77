#include "ui/shell/background.h"

#include "ui/theme/wording.h"

#include <QProgressDialog>
#include <QTimer>

namespace broadscope::ui {

bool waitBehindDialog(QWidget* parent, const QString& text, BackgroundState& state,
                      const std::function<bool(std::chrono::milliseconds)>& isReady)
{
    if (isReady(std::chrono::milliseconds(250))) return true;
    QProgressDialog progress({}, QObject::tr("Cancel"), 0, 0, parent);
    progress.setWindowTitle("Broadscope");
    progress.setLabel(plainLabel(text));
    progress.setAutoReset(false);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &progress, [&] {
        if (isReady({})) return progress.accept();
        if (state.done < 0) return;
        progress.setMaximum(100);
        progress.setValue(qRound(state.done * 100));
    });
    poll.start(20);
    state.cancelled = progress.exec() != QDialog::Accepted;
    return !state.cancelled;
}

}  // namespace broadscope::ui
