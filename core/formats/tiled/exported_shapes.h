#pragma once

#include "core/formats/map/map.h"
#include "core/formats/tiled/tiled_object.h"

namespace broadscope {

/// One Tiled object of an exported map. It stands for a level's object, or for one piece of its shape.
struct ExportedPiece {
    std::int64_t id = 0;
    TiledObject object;  ///< Only its geometry is set.
};

/// Turns a level's objects into Tiled's. They must be asked for in order, because that gives the pieces their ids.
class PieceExporter {
public:
    explicit PieceExporter(const Level& level) : m_lastId(std::ssize(level.objects)) {}

    /// Returns one Tiled object for each piece. The first has the object's place in the level as its id, from 1, and
    /// the ids of the others follow those of all the first ones.
    std::vector<ExportedPiece> piecesOf(const LevelObject& object);

    [[nodiscard]] std::int64_t lastId() const { return m_lastId; }

private:
    std::int64_t m_objects = 0;
    std::int64_t m_lastId;
};

/// Gives the entities of an exported map back what Tiled has no form for: rounding, origins, outlines, and objects of
/// several pieces. What was moved, turned, reshaped or deleted in Tiled stays so. The map must have `exportedFrom`.
void restoreExportedShapes(Map& map);

}  // namespace broadscope
