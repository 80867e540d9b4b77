#pragma once

#include "core/base/progress.h"

#include <QFutureWatcher>
#include <QObject>

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace broadscope::ui {

/// Runs one piece of work at a time on a thread of its own, and hands the result to the thread that started it.
///
/// A cancelled job is never waited for, not even at exit. Its thread is left to finish, and its result is dropped.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    BackgroundJob() = default;
    ~BackgroundJob() override { cancel(); }
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;

    /// Cancels any earlier work, and calls `work(progress)` on another thread. Later calls `then(result)` on this one.
    /// `work` must own everything that it uses, because it may outlive this object.
    template <typename Work, typename Then>
    void run(Work work, Then then)
    {
        start([work = std::move(work), then = std::move(then)](const Progress& progress) -> Completion {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            return [result = std::move(result), then] { then(std::move(*result)); };
        });
    }

    void cancel();

    /// Returns true from `run` until the job is cancelled or its outcome is delivered.
    [[nodiscard]] bool isRunning() const { return m_watcher != nullptr; }

    /// Blocks until the work ends, and delivers its outcome. Returns at once if there is no work.
    void wait();

    /// Blocks for `timeout` at most. Returns true if the work has ended, and its outcome has been delivered.
    bool waitFor(std::chrono::milliseconds timeout);

Q_SIGNALS:
    /// Emitted when the work reports progress, from 0 to 1.
    void progressed(double done);

    /// Emitted instead of calling `then` if the work throws. `why` is a clause such as "there is not enough memory".
    void failed(const QString& why);

    /// Emitted after `then` or `failed`. It is not emitted for a cancelled job.
    void ended();

private:
    /// What is left to do on the starting thread once the work has ended.
    using Completion = std::function<void()>;

    void start(std::function<Completion(const Progress&)> work);
    void deliver();

    QFutureWatcher<void>* m_watcher = nullptr;
    /// Unlike a QFuture, this can be waited for with a timeout, and ThreadSanitizer can see it being handed over.
    std::future<Completion> m_completion;
};

}  // namespace broadscope::ui
