#pragma once

#include "core/broadphase/settings.h"
#include "core/objects/object_store.h"
#include "core/objects/type_matrix.h"

#include <limits>

namespace broadscope {

/// Everything that decides which pairs exist, and the filters that say who looks for them.
struct Scene {
    ObjectStore objects;
    Space space;
    TypeMatrix matrix;
    TypeSet swept;
    TypeSet pathMatters;                          ///< The swept types and those that interact with one.
    std::array<TypeSet, limits::types> partners;  ///< The matrix row by row, which is quicker to look up.
    Filters filters;
    std::size_t pairLimit = std::numeric_limits<std::size_t>::max();

    /// Whether a broad phase holds the object at all.
    [[nodiscard]] bool takesPart(const Object& object) const { return filters.active ? object.active : object.exists; }

    /// As far as the filters that are on can tell.
    [[nodiscard]] bool canBeInPair(const Object& object) const
    {
        return takesPart(object) && (!filters.matrix || matrix.interactsWithAny(object.type));
    }

    /// Only curious objects go looking. A still one is found by whatever moves into it.
    [[nodiscard]] bool isCurious(const Object& object) const
    {
        return (object.moved || !filters.moving) && canBeInPair(object);
    }

    /// The ground that the object's pairs can lie on.
    [[nodiscard]] Path reach(const Object& object) const
    {
        return {object.box, pathMatters.contains(object.type) ? object.from : object.box.position()};
    }
};

}  // namespace broadscope
