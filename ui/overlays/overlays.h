#pragma once

#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// Returns everything that the canvas can draw, from the bottom up, each showing or not as on a first start.
std::vector<Overlay> standardOverlays();

/// Returns the standard overlays, with those that have a switch on only if they are named.
std::vector<Overlay> overlaysOnly(const QStringList& names);

// Each of these paints one overlay.
void paintArt(const Painting& painting);
void paintHeat(const Painting& painting);
void paintNodes(const Painting& painting);
void paintNodeCounts(const Painting& painting);
void paintDirtyFlags(const Painting& painting);
void paintIntervals(const Painting& painting);
void paintHashCells(const Painting& painting);
void paintQuadtree(const Painting& painting);
void paintPointedAt(const Painting& painting);
void paintTree(const Painting& painting);
void paintRows(const Painting& painting);
void paintRowOfSubject(const Painting& painting);
void paintObjects(const Painting& painting);
void paintOutlines(const Painting& painting);
void paintReachArea(const Painting& painting);
void paintReachFindings(const Painting& painting);
void paintCosts(const Painting& painting);
void paintJumpArcs(const Painting& painting);
void paintPlayerTrail(const Painting& painting);
void paintGuessedStart(const Painting& painting);
void paintOneWayMarks(const Painting& painting);
void paintBounds(const Painting& painting);
void paintRejected(const Painting& painting);
void paintNormals(const Painting& painting);
void paintSeparation(const Painting& painting);
void paintPaths(const Painting& painting);
void paintBodies(const Painting& painting);
void paintView(const Painting& painting);
void paintContacts(const Painting& painting);
void paintPcls(const Painting& painting);
void paintCellPairs(const Painting& painting);
void paintGhost(const Painting& painting);
void paintFindings(const Painting& painting);
void paintWalk(const Painting& painting);
void paintWeapons(const Painting& painting);
void paintSelection(const Painting& painting);
void paintTrails(const Painting& painting);
void paintSprites(const Painting& painting);
void paintOwnBounds(const Painting& painting);
void paintGameQueries(const Painting& painting);
void paintGameDrawing(const Painting& painting);

// For a version 2 trace, these take the place of `paintObjects`, `paintContacts` and `paintNormals`.
void paintGameObjects(const Painting& painting);
void paintGameContacts(const Painting& painting);
void paintGameNormals(const Painting& painting);

/// Draws the ring that spreads from a pair that has just begun.
void paintFlash(const Painting& painting, QPointF at, Frames age);

}  // namespace broadscope::ui
