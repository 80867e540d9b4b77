#include "core/experiments/check_run.h"

#include "core/analysis/audit.h"
#include "core/sim/frame_recorder.h"
#include "core/sim/simulation.h"

namespace broadscope {

FindingLog checkRun(Level level, FrameNumber last, const std::function<bool(const Frame&, const FindingLog&)>& goOn)
{
    FrameRecorder recorder;
    Simulation simulation(std::move(level), &recorder);
    FindingLog log;
    for (;; simulation.step()) {
        const Frame& frame = *recorder.frame();
        log.add(audit(frame));
        if ((goOn && !goOn(frame, log)) || frame.number >= last) return log;
    }
}

FramePtr frameOf(Level level, FrameNumber number)
{
    FrameRecorder recorder;
    Simulation simulation(std::move(level), &recorder);
    while (recorder.frame()->number < number) simulation.step();
    return recorder.frame();
}

}  // namespace broadscope
