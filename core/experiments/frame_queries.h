#pragma once

#include "core/contacts/queries.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"

namespace broadscope {

/// One frame's active objects, filed by the frame's strategy so that they can be queried.
class FrameQueries {
public:
    /// Leaves out the objects that are not of these types.
    explicit FrameQueries(const Frame& frame, const TypeSet& types = TypeSet::all());
    FrameQueries(const Frame& frame, const TypeSet& types, BroadPhaseMaker maker);

    /// Returns the world to give to `queryRay` and the other queries.
    [[nodiscard]] const CollisionWorld& world() const { return m_world; }

    [[nodiscard]] Identity identityOf(ObjectId hit) const { return m_identities.at(hit.slot); }

    /// Returns the frame's slot for a slot of `world()`.
    [[nodiscard]] Slot frameSlotOf(Slot slot) const { return m_frameSlots.at(slot); }

private:
    CollisionWorld m_world;
    std::vector<Identity> m_identities;  ///< By the slots of `m_world`.
    std::vector<Slot> m_frameSlots;      ///< By the slots of `m_world`.
};

}  // namespace broadscope
