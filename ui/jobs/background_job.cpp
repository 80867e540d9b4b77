#include "ui/jobs/background_job.h"

#include <QPromise>

#include <exception>
#include <new>
#include <thread>

namespace broadscope::ui {
namespace {

constexpr int progressSteps = 1000;

QString describeFailure(const std::exception& error)
{
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    return outOfMemory ? BackgroundJob::tr("there is not enough memory") : QString::fromUtf8(error.what());
}

}  // namespace

void BackgroundJob::start(std::function<Completion(const Progress&)> work)
{
    cancel();
    const auto promise = std::make_shared<QPromise<void>>();
    promise->start();
    promise->setProgressRange(0, progressSteps);
    const auto outcome = std::make_shared<std::promise<Completion>>();
    m_completion = outcome->get_future();
    m_watcher = new QFutureWatcher<void>(this);
    connect(m_watcher, &QFutureWatcherBase::finished, this, &BackgroundJob::deliver);
    connect(m_watcher, &QFutureWatcherBase::progressValueChanged, this, [this](int step) {
        if (step > 0) Q_EMIT progressed(static_cast<double>(step) / progressSteps);
    });
    m_watcher->setFuture(promise->future());

    // A completion may refer to this object, because only this object ever calls it.
    const auto failure = [this](const std::exception& error) -> Completion {
        return [this, why = describeFailure(error)] { Q_EMIT failed(why); };
    };
    const auto finish = [promise, outcome](Completion completion) {
        outcome->set_value(std::move(completion));
        promise->finish();
    };
    const Progress progress = [promise](double done) {
        promise->setProgressValue(qRound(done * progressSteps));
        return !promise->isCanceled();
    };
    try {
        // QThreadPool would wait for its threads at exit, even for cancelled work in the middle of a slow frame.
        std::thread([work = std::move(work), progress, finish, failure] {
            try {
                finish(work(progress));
            } catch (const std::exception& error) {
                finish(failure(error));
            }
        }).detach();
    } catch (const std::exception& error) {
        finish(failure(error));
    }
}

void BackgroundJob::cancel()
{
    if (m_watcher == nullptr) return;
    m_watcher->disconnect(this);
    m_watcher->cancel();
    m_completion = {};
    // The watcher may be the sender of the signal that is being handled.
    std::exchange(m_watcher, nullptr)->deleteLater();
}

void BackgroundJob::wait()
{
    if (isRunning()) deliver();
}

bool BackgroundJob::waitFor(std::chrono::milliseconds timeout)
{
    if (!isRunning()) return true;
    if (m_completion.wait_for(timeout) != std::future_status::ready) return false;
    deliver();
    return true;
}

void BackgroundJob::deliver()
{
    const Completion completion = m_completion.get();
    m_watcher->disconnect(this);
    std::exchange(m_watcher, nullptr)->deleteLater();
    completion();
    Q_EMIT ended();
}

}  // namespace broadscope::ui
