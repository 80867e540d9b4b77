#pragma once

#include "core/bullets/bullet_pools.h"

namespace broadscope {

/// An older name of `BulletPools`, kept so that programs which use it still compile.
using Armoury = BulletPools;

}  // namespace broadscope
