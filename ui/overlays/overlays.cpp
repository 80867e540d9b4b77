#include "ui/overlays/overlays.h"

namespace broadscope::ui {

std::vector<Overlay> standardOverlays()
{
    using Showing = Overlay::Showing;
    return {
        {"art",
         QObject::tr("Art"),
         QObject::tr("The tiles of the map that this level was imported from."),
         Showing::On,
         paintArt,
         {},
         nullptr,
         "Ctrl+Shift+M"},
        {"heat", QObject::tr("Heat"), QObject::tr("Where this frame's overlap tests are spent, node by node."),
         Showing::Off, paintHeat},
        {"nodes", QObject::tr("Nodes"),
         QObject::tr("The squares of the grid, each with the number of objects filed in it."), Showing::On, paintNodes,
         Strategy::Grid},
        {"dirty", QObject::tr("Dirty flags"),
         QObject::tr(
             "A node is dirty when an object has entered or left it, and every PCL that includes it must be rebuilt. "
             "The hatching fades over half a second."),
         Showing::On, paintDirtyFlags, Strategy::Grid},
        {"rows", QObject::tr("Rows"),
         QObject::tr("The rows into which packed sorts objects: solid lines for the moving ones, dotted for the still "
                     "ones. Hover an object for its row."),
         Showing::On, paintRows, Strategy::Packed},
        {"objects", {}, {}, Showing::Always, paintObjects},
        {"one-way", {}, {}, Showing::Always, paintOneWayMarks},
        {"nodes", {}, {}, Showing::On, paintNodeCounts},
        {"contacts", QObject::tr("Contacts"),
         QObject::tr("Where each pair overlaps, or where its true shapes touch. A ring spreads from one that has just "
                     "begun. A violet line joins a "
                     "game's candidates that do not overlap."),
         Showing::On, paintContacts},
        {"pcls", QObject::tr("PCLs"),
         QObject::tr(
             "A potential collision list holds everything in a node and the eight around it. A dot is a cached list "
             "that was reused, a diamond one that was rebuilt, a ring one that was not needed. Hover a node or an "
             "object to see its list."),
         Showing::On, paintPcls, Strategy::Grid},
        {"rows", {}, {}, Showing::On, paintRowOfSubject},
        {"tree", QObject::tr("Tree"),
         QObject::tr("Box2D's tree: a fat box round each object, amber when it has just been renewed, and the branches "
                     "that hold them. Hover an object for the way down to it."),
         Showing::On, paintTree, Strategy::Box2dTree},
        {"intervals", QObject::tr("Intervals"),
         QObject::tr("What each object covers on the sweep's axis. Intervals that overlap are stacked, and their "
                     "objects are tested. Hover an object for those that it meets."),
         Showing::On, paintIntervals, Strategy::Sweep},
        {"view",
         QObject::tr("View"),
         QObject::tr("The game's visible area. Bullets that leave it go back to their pool."),
         Showing::On,
         paintView,
         {},
         &FrameContents::view},
        {"paths", QObject::tr("Paths"),
         QObject::tr("Where each moving object was a step ago. A swept type is tested all along the way."),
         Showing::Off, paintPaths},
        {"box2d",
         QObject::tr("Box2D"),
         QObject::tr("Box2D's own shapes: solid lines for bodies that are awake, dotted for static and sleeping ones."),
         Showing::Off,
         paintBodies,
         {},
         &FrameContents::bodies},
        {"bounds",
         QObject::tr("Bounds"),
         QObject::tr("The bounding box of each true shape, which is all that the broad phase sees of it."),
         Showing::Off,
         paintBounds,
         {},
         nullptr,
         "Ctrl+Shift+B",
         true},
        {"rejected",
         QObject::tr("Rejected"),
         QObject::tr("Candidates that the narrow phase rejected: where their bounds overlap, and a line across the gap "
                     "between their shapes."),
         Showing::Off,
         paintRejected,
         {},
         nullptr,
         "Ctrl+Shift+J",
         true},
        {"normals",
         QObject::tr("Normals"),
         QObject::tr("Each pair's contact points, with the normal from its first object to its second. Hover an object "
                     "for its depths."),
         Showing::Off,
         paintNormals,
         {},
         nullptr,
         "Ctrl+Shift+N"},
        {"cell", {}, {}, Showing::Always, paintCellPairs},
        {"weapons", {}, {}, Showing::Always, paintWeapons},
        {"ghost", {}, {}, Showing::Always, paintGhost},
        {"selection", {}, {}, Showing::Always, paintSelection},
        {"separation", {}, {}, Showing::Always, paintSeparation},
        {"findings", QObject::tr("Findings"),
         QObject::tr("What the audit has found on this frame: a solid ring for an error, a dashed one for a warning, "
                     "and a small grey one for a note."),
         Showing::On, paintFindings},
        {"walk", {}, {}, Showing::Always, paintWalk},
    };
}

}  // namespace broadscope::ui
