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

    /// Returns true if a broad phase holds the object at all.
    [[nodiscard]] bool takesPart(const Object& object) const { return filters.active ? object.active : object.exists; }

    /// Returns true unless one of the filters that are on rules the object out.
    [[nodiscard]] bool canBeInPair(const Object& object) const
    {
        return takesPart(object) && (!filters.matrix || matrix.interactsWithAny(object.type));
    }

    /// Returns true if the object looks for pairs in this search. A still object does not: whatever moves into it finds
    /// it.
    [[nodiscard]] bool isCurious(const Object& object) const
    {
        return (object.moved || !filters.moving) && canBeInPair(object);
    }

    /// Returns the area in which the object can have pairs: its box, and its path too if swept types are involved.
    [[nodiscard]] Path reach(const Object& object) const
    {
        if (!pathMatters.contains(object.type)) return {object.box, object.box.position()};
        return object.turned ? objects.turningPathOf(object) : object.path();
    }
};

}  // namespace broadscope
