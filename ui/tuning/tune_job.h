#pragma once

#include "core/experiments/tune.h"
#include "ui/jobs/background_job.h"

namespace broadscope::ui {

struct TraceSource;

class TuneJob : public BackgroundJob {
    Q_OBJECT

public:
    void start(Level level, FrameNumber last);
    void startOnTrace(std::shared_ptr<const TraceSource> trace, FrameNumber last);

Q_SIGNALS:
    void finished(std::shared_ptr<const broadscope::Tuning> tuning);

private:
    void runTuning(std::function<std::optional<Tuning>(const Progress&)> work);
};

}  // namespace broadscope::ui
