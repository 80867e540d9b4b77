#pragma once

#include "core/analysis/shape_oracle.h"
#include "core/frame/frame_fwd.h"
#include "core/objects/ids.h"

#include <functional>

namespace broadscope {

/// The static pieces of a frame that are solid to one mover, and which of their faces are hidden by others.
class Scenery {
public:
    /// The side of a piece that a mover runs into.
    struct Front {
        Slot owner = 0;
        std::size_t piece = 0;
        /// Its two ends, without the piece's radius. A circle, a capsule and a chain have no face.
        std::optional<std::pair<oracle::Point, oracle::Point>> face;
        double offset = 0;  ///< How far it is from just touching the mover.
    };

    /// Pieces that are within `tolerance` of each other count as joined. The frame must outlive the scenery.
    Scenery(const Frame& frame, std::function<bool(Slot)> belongs, double tolerance)
        : m_frame(frame), m_belongs(std::move(belongs)), m_tolerance(tolerance)
    {}

    /// Returns the sides within `slack` of a mover that oppose a direction, to within 45 degrees. The nearest is first.
    [[nodiscard]] std::vector<Front> frontsBefore(const shapes::PlacedShape& mover, oracle::Point direction,
                                                  double slack) const;

    /// Returns true if all of a face lies against other pieces.
    [[nodiscard]] bool covers(const Front& front) const;

private:
    using PieceVisitor = std::function<void(Slot, std::size_t, const oracle::WorldPiece&)>;

    void forEachPieceIn(const oracle::Bounds& area, const PieceVisitor& visit) const;

    const Frame& m_frame;
    std::function<bool(Slot)> m_belongs;
    double m_tolerance;
};

}  // namespace broadscope
