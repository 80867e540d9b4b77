#pragma once

#include "core/base/progress.h"

#include <QTimer>

#include <atomic>
#include <future>
#include <memory>

namespace broadscope::ui {

/// Work on another thread that the user need not wait for. Starting again, or cancelling, drops what the last start
/// would have given.
class BackgroundJob : public QObject {
    Q_OBJECT

public:
    BackgroundJob();
    ~BackgroundJob() override { cancel(); }
    BackgroundJob(const BackgroundJob&) = delete;
    BackgroundJob& operator=(const BackgroundJob&) = delete;

    /// `work(progress)` must own all that it uses, and gives nothing only if cancelled. `then` gets its value, on this
    /// thread.
    template <typename Work, typename Then>
    void run(Work work, Then then)
    {
        launch([work = std::move(work), then](const Progress& progress) -> Delivery {
            return [result = work(progress), then]() mutable { then(std::move(result.value())); };
        });
    }

    void cancel();
    [[nodiscard]] bool isRunning() const { return m_result.valid(); }

Q_SIGNALS:
    void progressed(double done);
    void failed(const QString& why);

private:
    using Delivery = std::function<void()>;

    struct Shared {
        std::atomic<double> done = 0;
        std::atomic<bool> cancelled = false;
    };

    void launch(std::function<Delivery(const Progress&)> work);
    void poll();

    std::shared_ptr<Shared> m_shared = std::make_shared<Shared>();
    std::future<Delivery> m_result;
    QTimer m_timer;
};

}  // namespace broadscope::ui
