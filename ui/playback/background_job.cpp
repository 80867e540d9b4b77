#include "ui/playback/background_job.h"

#include <thread>

namespace broadscope::ui {

BackgroundJob::BackgroundJob()
{
    m_timer.setInterval(std::chrono::milliseconds(50));
    connect(&m_timer, &QTimer::timeout, this, &BackgroundJob::poll);
}

void BackgroundJob::launch(std::function<Delivery(const Progress&)> work)
{
    cancel();
    m_shared = std::make_shared<Shared>();
    // It owns all that it uses, so one that is cancelled in the middle of a slow frame need not be waited for.
    std::packaged_task<Delivery()> task([shared = m_shared, work = std::move(work)] {
        return work([&](double done) {
            shared->done = done;
            return !shared->cancelled;
        });
    });
    m_result = task.get_future();
    std::thread(std::move(task)).detach();
    m_timer.start();
}

void BackgroundJob::cancel()
{
    m_shared->cancelled = true;
    m_result = {};
    m_timer.stop();
}

void BackgroundJob::poll()
{
    Q_EMIT progressed(m_shared->done);
    if (m_result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    m_timer.stop();
    try {
        m_result.get()();
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
}

}  // namespace broadscope::ui
