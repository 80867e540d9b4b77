#pragma once

#include "ui/canvas/painting.h"

namespace broadscope::ui {

/// The node or object whose candidates the canvas spells out.
struct PclSubject {
    NodeKey root;
    std::optional<Slot> object;
    /// The nodes of an object that is too large or too fast for one. It has no PCL, and reads the nodes around this
    /// block.
    std::optional<NodeBlock> spans;
};

/// Returns the object under the pointer, or else the one that is selected, or else the node under the pointer.
std::optional<PclSubject> pclSubjectOf(const Frame& frame, const Camera& camera, const Focus& focus);

PclSubject pclSubjectOf(const Frame& frame, Slot object);

/// Returns a label such as "PCL (6, 3) · 5 members · age 12", or one that says why there is no PCL.
QString describePcl(const Frame& frame, const PclSubject& subject);

}  // namespace broadscope::ui
