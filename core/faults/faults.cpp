#include "core/faults/faults.h"

namespace broadscope {

std::string_view mistakeOf(FaultKind fault)
{
    switch (fault) {
    case FaultKind::FirstReaderClears:
        return "The first PCL to rebuild clears the node's dirty flag for all the others.";
    case FaultKind::SkipEmptyNodes: return "A node that has become empty is skipped before its dirty flag is read.";
    case FaultKind::EdgeRebuildStorm:
        return "An object outside the bounds is removed from its last node on every frame.";
    case FaultKind::SideNeighboursOnly: return "PCLs leave out the four diagonal nodes.";
    case FaultKind::IgnoreSize: return "Large objects are filed by their centre alone.";
    case FaultKind::NoWrapSeam: return "Neighbours stop at the edge of a wrapping world.";
    case FaultKind::ForgetStillPairs: return "Pairs in which neither object moved are dropped.";
    case FaultKind::ReportTwice: return "Both of two moving objects report their pair.";
    case FaultKind::StaleContacts: return "Deactivating a bullet keeps its contact list.";
    case FaultKind::RightEdgeOnly: return "Only the right side of the view retires bullets.";
    case FaultKind::StaleBounds: return "A shape's bounding box moves with it, but is not updated when it turns.";
    case FaultKind::OneSidedAxes: return "The narrow phase looks for a separating axis among one shape's edges only.";
    case FaultKind::SeamSnag: return "The hidden edges between floor tiles stop things, as if they were walls.";
    case FaultKind::DoubleFree: break;
    }
    return "Each thing that a bullet touches frees its slot.";
}

std::string_view whyHarmless(FaultKind fault, const Level& level)
{
    const Setup& setup = level.setup;
    const auto anyObject = [&](auto holds) { return std::ranges::any_of(level.objects, holds); };
    const BroadPhaseSettings& settings = setup.broadPhase;
    if (fault <= FaultKind::NoWrapSeam && settings.strategy != Strategy::Grid) return "it needs the grid";
    if (fault <= FaultKind::SkipEmptyNodes && settings.pcl < PclRung::Dirty)
        return "this rung keeps no PCL across frames";
    if (fault == FaultKind::NoWrapSeam && !setup.space.wraps()) return "this world does not wrap";
    if (fault == FaultKind::ForgetStillPairs && !settings.filters.moving) return "it needs the moving filter";
    if (fault >= FaultKind::StaleContacts && fault <= FaultKind::DoubleFree && setup.weapons.empty())
        return "this level has no weapon";
    const auto mayTurn = [](const LevelObject& object) {
        return object.trueShape && (object.startSpin() != 0 || object.body == BodyKind::Dynamic);
    };
    if (fault == FaultKind::StaleBounds && !anyObject(mayTurn)) return "no shape in this level turns";
    const auto hasShape = [](const LevelObject& object) { return static_cast<bool>(object.trueShape); };
    const auto firesShapes = [](const Weapon& weapon) { return static_cast<bool>(weapon.shape); };
    if (fault == FaultKind::OneSidedAxes && !anyObject(hasShape) && std::ranges::none_of(setup.weapons, firesShapes))
        return "this level has only plain boxes";
    if (fault == FaultKind::SeamSnag && setup.gravity == Vec2{}) return "it needs gravity";
    return {};
}

}  // namespace broadscope
