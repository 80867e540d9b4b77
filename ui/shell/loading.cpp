#include "ui/shell/loading.h"

#include "ui/theme/wording.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QProgressDialog>
#include <QTimer>

#include <future>
#include <thread>

namespace broadscope::ui {

std::optional<Result<LoadedLevel>> loadWithProgress(QWidget* parent, const QString& path, const LoadOptions& options)
{
    std::packaged_task<Result<LoadedLevel>()> task([file = stdPath(path), options]() -> Result<LoadedLevel> {
        try {
            return loadLevel(file, options);
        } catch (const std::bad_alloc&) {
            return Diagnostic{file.string(), {}, "there is not enough memory to open it"};
        }
    });
    std::future<Result<LoadedLevel>> result = task.get_future();
    // It shares nothing with the window, so when it is cancelled it is left to finish unheard.
    std::thread(std::move(task)).detach();
    const auto isDone = [&](int milliseconds) {
        return result.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
    };
    if (isDone(250)) return result.get();

    QProgressDialog progress({}, QObject::tr("Cancel"), 0, 0, parent);
    progress.setWindowTitle(QObject::tr("Opening"));
    progress.setLabel(plainLabel(QObject::tr("Opening %1…").arg(QFileInfo(path).fileName())));
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &progress, [&] {
        if (isDone(0)) progress.accept();
    });
    poll.start(20);
    if (progress.exec() != QDialog::Accepted) return std::nullopt;
    return result.get();
}

}  // namespace broadscope::ui
