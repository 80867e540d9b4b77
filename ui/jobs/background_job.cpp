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
    const auto promise = std::make_shared<QPromise<Completion>>();
    promise->start();
    promise->setProgressRange(0, progressSteps);
    m_workEnded = std::make_shared<QSemaphore>();
    m_watcher = new QFutureWatcher<Completion>(this);
    connect(m_watcher, &QFutureWatcherBase::finished, this, &BackgroundJob::deliver);
    connect(m_watcher, &QFutureWatcherBase::progressValueChanged, this, [this](int step) {
        if (step > 0) Q_EMIT progressed(static_cast<double>(step) / progressSteps);
    });
    m_watcher->setFuture(promise->future());

    // A completion may refer to this object, because only this object ever calls it.
    const auto failure = [this](const std::exception& error) -> Completion {
        return [this, why = describeFailure(error)] { Q_EMIT failed(why); };
    };
    const auto finish = [promise, workEnded = m_workEnded](Completion completion) {
        promise->addResult(std::move(completion));
        promise->finish();
        workEnded->release();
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
    // The watcher may be the sender of the signal that is being handled.
    std::exchange(m_watcher, nullptr)->deleteLater();
}

void BackgroundJob::wait()
{
    if (!isRunning()) return;
    m_workEnded->acquire();
    deliver();
}

bool BackgroundJob::waitFor(std::chrono::milliseconds timeout)
{
    if (!isRunning()) return true;
    if (!m_workEnded->tryAcquire(1, static_cast<int>(timeout.count()))) return false;
    deliver();
    return true;
}

void BackgroundJob::deliver()
{
    const Completion completion = m_watcher->future().takeResult();
    m_watcher->disconnect(this);
    std::exchange(m_watcher, nullptr)->deleteLater();
    completion();
    Q_EMIT ended();
}

}  // namespace broadscope::ui
