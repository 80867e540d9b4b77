#include "ui/tuning/tune_job.h"

#include "ui/playback/run_view.h"

namespace broadscope::ui {

void TuneJob::start(Level level, FrameNumber last)
{
    runTuning([level = std::move(level), last](const Progress& progress) { return tune(level, last, progress); });
}

void TuneJob::startOnTrace(std::shared_ptr<const TraceSource> trace, FrameNumber last)
{
    runTuning([trace = std::move(trace), last](const Progress& progress) {
        Result<std::optional<Tuning>> tuning = tuneTrace(trace->path, last, progress);
        if (!tuning) throw std::runtime_error("the trace " + tuning.error().cause);
        return std::move(*tuning);
    });
}

void TuneJob::runTuning(std::function<std::optional<Tuning>(const Progress&)> work)
{
    run(std::move(work), [this](std::optional<Tuning> tuning) {
        Q_EMIT finished(std::make_shared<const Tuning>(std::move(tuning.value())));
    });
}

}  // namespace broadscope::ui
