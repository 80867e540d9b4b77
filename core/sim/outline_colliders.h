#pragma once

#include "core/frame/identity.h"
#include "core/geometry/shape.h"
#include "core/shapes/collider.h"

#include <map>

namespace broadscope {

/// The outlines of a level's objects, as colliders. Each is made when it is first needed, since players touch few.
class OutlineColliders {
public:
    /// Sets an object's outline, or with a plain box removes it.
    void set(Key key, const Shape& shape);

    [[nodiscard]] bool empty() const { return m_entries.empty(); }

    /// Returns the outline for a box of this size, with its origin at the top-left corner. Returns null if the object
    /// has none, or one with more points than a collider may have.
    [[nodiscard]] const shapes::Collider* find(Key key, Vec2 size);

private:
    struct Entry {
        Shape shape;
        Vec2 size;
        std::optional<shapes::Collider> collider;
    };

    std::map<Key, Entry> m_entries;
};

}  // namespace broadscope
