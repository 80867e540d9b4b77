#include "core/experiments/frame_queries.h"

#include "core/frame/frame.h"
#include "core/physics/box2d_tree.h"

namespace broadscope {

FrameQueries::FrameQueries(const Frame& frame, const TypeSet& types)
    : m_world(frame.setup->space, frame.setup->broadPhase, makeAnyBroadPhase)
{
    // The objects interact with a type that has none, so every strategy files them, but there are no pairs to find.
    m_world.setInteraction({typeAt(0), typeAt(1)}, true);
    for (const FrameObject& object : frame.objects) {
        if (!object.exists || !object.active || !types.contains(object.type)) continue;
        m_world.objects().create({.box = object.box});
        m_identities.push_back(object.identity);
    }
    // New objects count as moving in their first step, and as still after it.
    m_world.step();
    m_world.step();
}

}  // namespace broadscope
