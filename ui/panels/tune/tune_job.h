#pragma once

#include "core/experiments/tune.h"
#include "ui/playback/background_job.h"
#include "ui/playback/run_view.h"

namespace broadscope::ui {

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
