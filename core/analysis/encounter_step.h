#pragma once

#include "core/analysis/encounters.h"
#include "core/analysis/recent_frames.h"

namespace broadscope {

/// Brings an encounter up to the newest frame. `isNew` means that it was not followed on the frame before.
void advance(Encounter& encounter, const RecentFrames& recent, bool isNew);

}  // namespace broadscope
