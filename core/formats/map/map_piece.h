#pragma once

#include "core/geometry/shape.h"
#include "core/level/true_shape.h"

namespace broadscope {

/// One shape of a map, in world coordinates.
struct MapPiece {
    Box box;  ///< Its bounds.
    ShapePart part;
    shapes::Pose pose;
    bool fillsBox = true;         ///< A plain box says all there is to say.
    bool standsForCurve = false;  ///< The part is a polygon close to a curve that levels have no form for.

    /// Returns the part as it is seen from another pose. A rect that lies askew there becomes a polygon.
    [[nodiscard]] ShapePart partAbout(shapes::Pose origin) const;
};

/// The geometry of one object that is made from a map. Nothing in it has been checked against the limits yet.
struct MapGeometry {
    Box box;
    Shape outline;                 ///< Only an exported level can give a plain box an outline.
    std::vector<ShapePart> parts;  ///< Empty for a plain box.
    shapes::Pose pose;
    std::size_t curves = 0;  ///< How many of the parts stand for curves.

    static MapGeometry of(const MapPiece& piece);
    /// Joins pieces into one shape, with its origin at `origin`. A single piece keeps its own origin.
    static MapGeometry of(std::span<const MapPiece> pieces, shapes::Pose origin);
};

}  // namespace broadscope
