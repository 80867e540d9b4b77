#pragma once

#include "core/level/level.h"
#include "core/objects/object.h"

namespace broadscope {

/// The scenes of the benchmarks. docs/performance.md describes them.
enum class SceneKind : std::uint8_t { Swarm, Level, Bullets, Mixed, Clusters };

constexpr auto namesOf(SceneKind /*tag*/)
{
    return nameList("swarm", "level", "bullets", "mixed", "clusters");
}

/// Plain boxes in a bouncing world, which grows with their number so that they are always as dense.
struct GeneratedScene {
    Setup setup;
    std::vector<ObjectSpec> objects;

    [[nodiscard]] Level asLevel() const;
};

/// The same arguments give the same scene.
GeneratedScene generateScene(SceneKind kind, std::size_t objects);

}  // namespace broadscope
