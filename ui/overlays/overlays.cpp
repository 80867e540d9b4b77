#include "ui/overlays/overlays.h"

namespace broadscope::ui {

std::vector<Overlay> standardOverlays()
{
    using Showing = Overlay::Showing;
    using Audience = Overlay::Audience;
    return {
        {.name = "art",
         .title = QObject::tr("Art"),
         .explanation =
             QObject::tr("The graphics of the map that this level was imported from, with its collision as outlines."),
         .paint = paintArt,
         .shortcut = "Ctrl+Shift+M",
         .audience = Audience::Everyone},
        {.name = "reach",
         .title = QObject::tr("Reach"),
         .explanation = QObject::tr("Shades where the player can get to, and hatches where it would be trapped. Rings "
                                    "mark what the Reach panel lists."),
         .showing = Showing::Off,
         .paint = paintReachArea,
         .shortcut = "Ctrl+Shift+E",
         .audience = Audience::Designers,
         .onInDesign = true},
        {.name = "cost",
         .title = QObject::tr("Cost"),
         .explanation = QObject::tr("The most overlap tests that one frame spends in each place. Places over the "
                                    "budget, which you set in the Reach panel, are framed."),
         .showing = Showing::Off,
         .paint = paintCosts,
         .shortcut = "Ctrl+Shift+C",
         .audience = Audience::Designers},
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
        {.name = "trails",
         .title = QObject::tr("Trails"),
         .explanation = QObject::tr("Where each object has been in the last 30 frames. A selected object's trail is "
                                    "longer, and has a dot for each step."),
         .showing = Showing::On,
         .paint = paintTrails,
         .shortcut = "Ctrl+Shift+T",
         .needsSent = &GameContents::engine},
        {"objects", {}, {}, Showing::Always, paintObjects},
        {"one-way", {}, {}, Showing::Always, paintOneWayMarks},
        {.name = "sprites",
         .title = QObject::tr("Sprites"),
         .explanation = QObject::tr(
             "The box in which the game draws each object. A line leads to one that has come away from its shape."),
         .showing = Showing::On,
         .paint = paintSprites,
         .shortcut = "Ctrl+Shift+P",
         .needsSent = &GameContents::sprites},
        {.name = "game-bounds",
         .title = QObject::tr("Game's bounds"),
         .explanation = QObject::tr(
             "The bounding box that the game itself used for each shape. Its broad phase misses whatever sticks out."),
         .showing = Showing::On,
         .paint = paintOwnBounds,
         .shortcut = "Ctrl+Shift+G",
         .needsSent = &GameContents::ownBounds},
        {.name = "drawing",
         .title = QObject::tr("Drawing"),
         .explanation = QObject::tr("The lines, shapes and texts that the game drew for itself."),
         .showing = Showing::On,
         .paint = paintGameDrawing,
         .shortcut = "Ctrl+Shift+D",
         .needsSent = &GameContents::marks},
        {.name = "queries",
         .title = QObject::tr("Queries"),
         .explanation =
             QObject::tr("The game's rays and area queries. The objects that it answered with are outlined."),
         .showing = Showing::On,
         .paint = paintGameQueries,
         .shortcut = "Ctrl+Shift+Y",
         .needsSent = &GameContents::queries},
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
        {.name = "cells",
         .title = QObject::tr("Cells"),
         .explanation =
             QObject::tr("The cells that hold something. Point at an object to see those that it is filed in."),
         .paint = paintHashCells,
         .onlyFor = Strategy::Hash,
         .shortcut = "Ctrl+Alt+H"},
        {.name = "squares",
         .title = QObject::tr("Squares"),
         .explanation = QObject::tr("The quadtree's squares. Point at an object to see those that hold it."),
         .paint = paintQuadtree,
         .onlyFor = Strategy::Quadtree,
         .shortcut = "Ctrl+Alt+Q"},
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
         &FrameContents::view,
         {},
         false,
         nullptr,
         Audience::Everyone},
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
         &FrameContents::search,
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
        {.name = "player-trail",
         .title = QObject::tr("Player's trail"),
         .explanation = QObject::tr("Where the player has gone in this run, with a cross wherever it was sent back."),
         .showing = Showing::Off,
         .paint = paintPlayerTrail,
         .shortcut = "Ctrl+Shift+L",
         .audience = Audience::Designers,
         .onInDesign = true},
        {"reach", {}, {}, Showing::Off, paintReachFindings},
        {.name = "jump",
         .title = QObject::tr("Jump arc"),
         .explanation = QObject::tr("Draws the player's jump from the pointer, as its settings make it. Point at a "
                                    "ledge to see what it can reach."),
         .showing = Showing::Off,
         .paint = paintJumpArcs,
         .shortcut = "J",
         .audience = Audience::Designers},
        {"guess", {}, {}, Showing::Always, paintGuessedStart},
        {"cell", {}, {}, Showing::Always, paintCellPairs},
        {"weapons", {}, {}, Showing::Always, paintWeapons},
        {"ghost", {}, {}, Showing::Always, paintGhost},
        {"selection", {}, {}, Showing::Always, paintSelection},
        {"separation", {}, {}, Showing::Always, paintSeparation},
        {"findings",
         QObject::tr("Findings"),
         QObject::tr("What the audit has found on this frame: a solid ring for an error, a dashed one for a warning, "
                     "and a small grey one for a note."),
         Showing::On,
         paintFindings,
         {},
         nullptr,
         {},
         false,
         nullptr,
         Audience::Everyone},
        {"pointed-at", {}, {}, Showing::Always, paintPointedAt},
        {"walk", {}, {}, Showing::Always, paintWalk},
    };
}

std::vector<Overlay> overlaysOnly(const QStringList& names)
{
    std::vector<Overlay> overlays = standardOverlays();
    for (Overlay& overlay : overlays) {
        if (overlay.showing != Overlay::Showing::Always)
            overlay.showing = names.contains(overlay.name) ? Overlay::Showing::On : Overlay::Showing::Off;
    }
    return overlays;
}

}  // namespace broadscope::ui
