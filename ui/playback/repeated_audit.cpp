#include "ui/playback/repeated_audit.h"

#include "core/frame/frame.h"

namespace broadscope::ui {

Result<bool> RepeatedAudit::advance(FrameSource& source)
{
    const Progress goOn = [](double /*done*/) { return true; };
    const Result<FramePtr> frame =
        summary.empty() ? source.at(source.held().first, goOn) : source.after(summary.range().last, goOn);
    if (!frame) return frame.error();
    summary.add(**frame, auditor.audit(*frame));
    return (*frame)->number == source.held().last;
}

double RepeatedAudit::shareOf(FrameRange frames) const
{
    if (summary.empty()) return 0;
    return static_cast<double>(summary.range().last - frames.first) /
           static_cast<double>(frames.last - frames.first + 1);
}

}  // namespace broadscope::ui
