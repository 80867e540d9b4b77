#pragma once

#include "core/base/diagnostic.h"
#include "core/formats/files.h"
#include "core/formats/map/art.h"
#include "core/level/level.h"

namespace broadscope {

enum class LevelFormat : std::uint8_t { Native, Ldtk, Tiled, Unity, Godot };

/// A map from another editor, in a form that all importers share: geometry, names, and a guess at what is solid. The
/// reader of a new format only has to fill one in.
struct Map {
    /// The limit on cells. It is above the limit on objects, because most cells are merged or skipped.
    static constexpr std::size_t mostCells = 16'000'000;

    /// One class of tile or object, or one IntGrid value, on one layer.
    struct Kind {
        KindChoice usual;
        std::optional<Colour> colour;
        bool isArt = false;  ///< True for a purely visual layer, which `--solid '*'` does not select.
        std::size_t count = 0;
    };

    struct Cell {
        std::int32_t column = 0;
        std::int32_t row = 0;
        std::uint32_t kind = 0;  ///< An index into `kinds`.
        std::uint32_t tile = 0;  ///< Identifies the tile to the layer's `shapesOf`.
    };

    struct CellLayer {
        std::string name;
        Vec2 origin;
        Vec2 cellSize;
        std::vector<Cell> cells;
        /// Returns a cell's outline. It is set only if the cells are not rectangles, in which case they are not merged.
        std::function<MapPiece(const Cell&)> footprintOf;
        /// Returns the collision shapes of a cell's tile. It is set only if the format has such shapes.
        std::function<std::vector<MapPiece>(const Cell&)> shapesOf;
    };

    struct Entity {
        std::uint32_t kind = 0;
        MapPiece piece;
        Source source;
        std::string name;
        std::vector<MapPiece> tileShapes;
        std::optional<Vec2> patrol;  ///< The far end of the patrol, relative to the start.
        /// What the object is in the level that the map was exported from, with the changes that were made in the map.
        std::optional<MapGeometry> restored;
    };

    std::filesystem::path path;
    LevelFormat format = LevelFormat::Native;
    std::vector<std::string> levelNames;
    Box bounds;
    bool seenFromAbove = false;
    std::vector<Kind> kinds;
    std::vector<CellLayer> cellLayers;
    std::vector<Entity> entities;
    std::shared_ptr<Art> art = std::make_shared<Art>();
    /// The original level, if Broadscope exported this map.
    std::optional<Level> exportedFrom;
    std::vector<Diagnostic> notes;
    std::vector<std::filesystem::path> files;  ///< Every file that was read for this map.
    std::uint64_t fingerprint = 0;             ///< A hash of those files' bytes.

    /// Returns the index of a kind, adding it if its layer has none of that name. Throws `InputError` if there are far
    /// too many kinds.
    std::uint32_t kindOf(const Kind& kind);

    void note(std::string cause) { notes.push_back({path.string(), {}, std::move(cause)}); }
    void noteFile(const std::filesystem::path& file, std::string_view bytes);

    /// Reads a file that the map refers to, and adds it to `files` and the fingerprint.
    Result<std::string> readNamed(const std::filesystem::path& file, const FileReader& read);

private:
    std::map<std::tuple<std::string, std::string, bool>, std::uint32_t> m_kindsByName;
};

}  // namespace broadscope
