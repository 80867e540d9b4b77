#include "ui/panels/tune/tune_job.h"

#include <thread>

namespace broadscope::ui {

TuneJob::TuneJob()
{
    m_timer.setInterval(std::chrono::milliseconds(100));
    connect(&m_timer, &QTimer::timeout, this, &TuneJob::poll);
}

void TuneJob::start(Level level, FrameNumber last)
{
    launch([level = std::move(level), last](const Progress& progress) { return tune(level, last, progress); });
}

void TuneJob::startOnTrace(std::shared_ptr<const TraceSource> trace, FrameNumber last)
{
    launch([trace = std::move(trace), last](const Progress& progress) {
        Result<std::optional<Tuning>> tuning = tuneTrace(trace->path, last, progress);
        if (!tuning) throw std::runtime_error("the trace " + tuning.error().cause);
        return std::move(*tuning);
    });
}

void TuneJob::launch(std::function<std::optional<Tuning>(const Progress&)> work)
{
    cancel();
    m_shared = std::make_shared<Shared>();
    // It owns all that it uses, so one that is cancelled in the middle of a slow frame need not be waited for.
    std::packaged_task<std::optional<Tuning>()> task([shared = m_shared, work = std::move(work)] {
        return work([&](double done) {
            shared->done = done;
            return !shared->cancelled;
        });
    });
    m_result = task.get_future();
    std::thread(std::move(task)).detach();
    m_timer.start();
}

void TuneJob::cancel()
{
    m_shared->cancelled = true;
    m_result = {};
    m_timer.stop();
}

void TuneJob::poll()
{
    Q_EMIT progressed(m_shared->done);
    if (m_result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    m_timer.stop();
    try {
        Q_EMIT finished(std::make_shared<const Tuning>(m_result.get().value()));
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
}

}  // namespace broadscope::ui
