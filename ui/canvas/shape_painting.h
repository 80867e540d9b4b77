#pragma once

#include "ui/canvas/painting.h"

namespace broadscope::ui {

struct ShapeLook {
    QPen pen = Qt::NoPen;
    QBrush brush;
    double gap = 0;       ///< How many pixels outside the shape to draw.
    bool spokes = false;  ///< If true, each circle has a line from its centre, which shows how it is turned.
};

/// Returns the look of an object that a tool is about to add.
ShapeLook previewLook(const QColor& colour);

/// Draws a true shape with smooth edges. It is too slow for thousands of shapes, which `Blocks` can draw.
void drawTrueShape(const Painting& painting, const TrueShape& shape, shapes::Pose pose, const ShapeLook& look);

/// Draws a level's object at its start: its true shape, or else its box.
void drawLevelObject(const Painting& painting, const LevelObject& object, const ShapeLook& look);

/// Returns the pose of the true shape in a slot, for the copy of it whose bounds are `box`.
shapes::Pose poseOfCopy(const Frame& frame, Slot slot, const Box& box);

/// Fills the true shape or the box in a slot, to highlight it. It is drawn at least `least` pixels a side.
void fillObject(const Painting& painting, Slot slot, const QColor& colour, double least);

/// Draws a line `gap` pixels outside the true shape or the box in a slot, on each side of a seam that it lies across.
void outlineObject(const Painting& painting, Slot slot, const QPen& pen, double least, double gap = 0);

/// Outlines the object in a slot where it was when the step began.
void outlineObjectBefore(const Painting& painting, Slot slot, const QPen& pen, double least);

}  // namespace broadscope::ui
