#include "core/experiments/frame_queries.h"

#include "core/frame/frame.h"
#include "core/physics/box2d_tree.h"

namespace broadscope {

FrameQueries::FrameQueries(const Frame& frame, const TypeSet& types) : FrameQueries(frame, types, makeAnyBroadPhase) {}

FrameQueries::FrameQueries(const Frame& frame, const TypeSet& types, BroadPhaseMaker maker)
    : m_world(frame.setup->space, frame.setup->broadPhase, maker)
{
    // The objects interact with a type that has none, so every strategy files them, but there are no pairs to find.
    m_world.setInteraction({typeAt(0), typeAt(1)}, true);
    for (Slot slot = 0; slot < frame.objects.size(); ++slot) {
        const FrameObject& object = frame.objects[slot];
        if (!object.exists || !object.active || !types.contains(object.type)) continue;
        const ObjectId id = m_world.objects().create({.box = object.box});
        if (const TrueShape* shape = frame.trueShapeIn(slot))
            m_world.objects().setShape(id, shape->collider(), frame.poses[slot].now);
        m_identities.push_back(object.identity);
        m_frameSlots.push_back(slot);
    }
    // New objects count as moving in their first step, and as still after it.
    m_world.step();
    m_world.step();
}

}  // namespace broadscope
