#pragma once

#include "core/analysis/walk.h"
#include "core/broadphase/grid/grid_layout.h"
#include "core/frame/frame_fwd.h"
#include "core/frame/identity.h"
#include "core/objects/type_matrix.h"
#include "ui/state/pointed_at.h"
#include "ui/state/state_fwd.h"

#include <QObject>

#include <optional>
#include <span>

namespace broadscope::ui {

/// Holds what the canvas and the panels highlight besides the selection: a matrix cell, a node, and a step inside the
/// frame.
class Highlight : public QObject {
    Q_OBJECT

public:
    Highlight(const Document& document, const Selection& selection, const Playback& playback);

    /// Returns the matrix cell whose pairs the canvas highlights.
    [[nodiscard]] std::optional<TypePair> cell() const { return m_cell; }
    void setCell(std::optional<TypePair> cell);

    [[nodiscard]] std::optional<NodeKey> clickedNode() const { return m_clickedNode; }
    void setClickedNode(std::optional<NodeKey> node);

    /// Returns the selected object's root node, or else the clicked node. Returns nothing if the frame has no grid.
    [[nodiscard]] std::optional<NodeKey> inspectedNode() const;

    /// Returns the step inside the current frame that the user has reached, if any.
    [[nodiscard]] std::optional<WalkStop> walk() const;
    void setWalk(std::optional<WalkStop> stop, FramePtr frame = nullptr);

    /// Returns true while the Why? panel is on show, so that the canvas draws what parts the two selected objects.
    [[nodiscard]] bool explainsPair() const { return m_explainsPair; }
    void setExplainsPair(bool on);

    [[nodiscard]] const PointedAt& pointedAt() const { return m_pointedAt; }
    void setPointedAt(const PointedAt& target);

Q_SIGNALS:
    void changed();

private:
    const Selection& m_selection;
    const Playback& m_playback;
    std::optional<TypePair> m_cell;
    std::optional<NodeKey> m_clickedNode;
    std::optional<WalkStop> m_walk;
    FramePtr m_walkedFrame;
    bool m_explainsPair = false;
    PointedAt m_pointedAt;
};

/// Returns the slot of the one selected object. If two are selected, returns the one whose query would find the other.
std::optional<Slot> querierAmong(const Frame& frame, std::span<const Identity> selection);

}  // namespace broadscope::ui
