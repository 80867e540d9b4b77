#pragma once

#include "core/level/inputs.h"
#include "core/sim/stage.h"

namespace broadscope {

/// Lets every behaviour choose its object's velocity for this step. Nothing moves yet, so the order does not matter.
void steerActors(Stage& stage, Buttons buttons);

}  // namespace broadscope
