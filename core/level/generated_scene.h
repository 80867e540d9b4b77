#pragma once

#include "core/level/level.h"
#include "core/objects/object.h"

namespace broadscope {

/// The benchmark scenes. docs/performance.md describes them.
enum class SceneKind : std::uint8_t { Swarm, Level, Bullets, Mixed, Clusters };

constexpr auto namesOf(SceneKind /*tag*/)
{
    return nameList("swarm", "level", "bullets", "mixed", "clusters");
}

/// A benchmark scene: plain boxes in a world with bouncing edges. The world grows with their number, to keep the
/// density constant.
struct GeneratedScene {
    Setup setup;
    std::vector<ObjectSpec> objects;

    [[nodiscard]] Level asLevel() const;
};

/// Generates a scene. The same arguments always give the same scene.
GeneratedScene generateScene(SceneKind kind, std::size_t objects);

}  // namespace broadscope
