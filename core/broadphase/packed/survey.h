#pragma once

#include "core/broadphase/packed/scene_sample.h"

namespace broadscope::packed {

/// An older name of `SceneSample`, kept so that programs which use it still compile.
using Survey = SceneSample;

}  // namespace broadscope::packed
