#pragma once

#include "core/experiments/frame_probe.h"
#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// Draws where the strategy looked, and then the probe and its hits. `caption` goes at the probe's start.
void paintProbe(const Painting& painting, const Probe& probe, const ProbeResult& result, const QString& caption);

}  // namespace broadscope::ui
