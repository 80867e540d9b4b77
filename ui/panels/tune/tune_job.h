#pragma once

#include "core/experiments/tune.h"
#include "ui/playback/run_view.h"

#include <QObject>
#include <QTimer>

#include <atomic>
#include <future>

namespace broadscope::ui {

/// Tunes a level on another thread. Starting again, or cancelling, drops what the last start would have given.
class TuneJob : public QObject {
    Q_OBJECT

public:
    TuneJob();
    ~TuneJob() override { cancel(); }
    TuneJob(const TuneJob&) = delete;
    TuneJob& operator=(const TuneJob&) = delete;

    void start(Level level, FrameNumber last);
    void startOnTrace(std::shared_ptr<const TraceSource> trace, FrameNumber last);
    void cancel();
    [[nodiscard]] bool isRunning() const { return m_result.valid(); }

Q_SIGNALS:
    void progressed(double done);
    void finished(std::shared_ptr<const broadscope::Tuning> tuning);
    void failed(const QString& why);

private:
    struct Shared {
        std::atomic<double> done = 0;
        std::atomic<bool> cancelled = false;
    };

    void launch(std::function<std::optional<Tuning>(const Progress&)> work);
    void poll();

    std::shared_ptr<Shared> m_shared = std::make_shared<Shared>();
    std::future<std::optional<Tuning>> m_result;
    QTimer m_timer;
};

}  // namespace broadscope::ui
