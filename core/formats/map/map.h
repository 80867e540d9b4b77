#pragma once

#include "core/base/diagnostic.h"
#include "core/formats/files.h"
#include "core/formats/map/art.h"
#include "core/formats/map/kind_facts.h"
#include "core/level/level.h"

namespace broadscope {

enum class LevelFormat : std::uint8_t { Native, Ldtk, Tiled, Unity, Godot, GodotScene };

/// A map from another editor, in a form that all importers share: geometry, names, and what it says of them. The
/// reader of a new format only has to fill one in.
struct Map {
    /// The limit on cells. It is above the limit on objects, because most cells are merged or skipped.
    static constexpr std::size_t mostCells = 16'000'000;

    /// One class of tile or object, or one IntGrid value, on one layer.
    struct Kind {
        KindChoice usual;  ///< Its layer and name, and the name for its type. Its role is left to `interpretMap`.
        std::optional<Colour> colour;
        bool isArt = false;  ///< True for a purely visual layer, which `--solid '*'` does not select.
        std::size_t count = 0;
        KindFacts facts;
        /// The name under which a choice with no `as` may know it, if that is not its own.
        std::optional<std::string> broaderName;
    };

    /// A tile of a tileset that the map uses.
    struct Tile {
        std::string tileset;
        std::uint32_t id = 0;
        std::optional<std::size_t> sprite;  ///< An index into the art's sprites.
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
        /// For each value of `Cell::tile`, an index into `Map::tiles`. It is empty if the cells are not tiles.
        std::vector<std::uint32_t> tiles;

        [[nodiscard]] Box boxOf(const Cell& cell) const
        {
            const Vec2 corner{static_cast<float>(cell.column) * cellSize.x, static_cast<float>(cell.row) * cellSize.y};
            return footprintOf ? footprintOf(cell).box : Box::at(origin + corner, cellSize);
        }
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
        std::vector<Vec2> patrolVia;
        std::optional<std::uint32_t> tile;      ///< An index into `Map::tiles`.
        std::optional<std::uint32_t> artOwner;  ///< An index into the art's owners.
        /// The pieces of an object that has several, whatever the choice of tile shapes. `piece` gives its origin.
        std::vector<MapPiece> pieces;
        std::optional<float> patrolSpeed;
    };

    std::filesystem::path path;
    LevelFormat format = LevelFormat::Native;
    std::vector<std::string> levelNames;
    Box bounds;
    bool seenFromAbove = false;  ///< The map is isometric or hexagonal.
    std::vector<Kind> kinds;
    std::vector<CellLayer> cellLayers;
    std::vector<Entity> entities;
    std::shared_ptr<Art> art = std::make_shared<Art>();
    /// The original level, if Broadscope exported this map.
    std::optional<Level> exportedFrom;
    std::vector<Diagnostic> notes;
    std::vector<std::filesystem::path> files;  ///< Every file that was read for this map.
    std::uint64_t fingerprint = 0;             ///< A hash of those files' bytes.
    std::vector<Tile> tiles;
    float tileSize = 16;
    std::optional<MapView> statedView;
    std::string titles;  ///< The names of the map and its tilesets.
    std::vector<EdgeExit> exits;
    /// The speed, jump and tuning that the game's own files give the player, if they do.
    std::optional<Behaviour> playerMotion;

    /// Returns the index of a kind, adding it if its layer has none of that name. Throws `InputError` if there are far
    /// too many kinds.
    std::uint32_t kindOf(const Kind& kind);

    /// Returns the index of a tile, adding it if needed.
    std::uint32_t tileOf(const Tile& tile);

    void note(std::string cause) { notes.push_back({path.string(), {}, std::move(cause)}); }
    void noteFile(const std::filesystem::path& file, std::string_view bytes);

    /// Reads a file that the map refers to, and adds it to `files` and the fingerprint.
    Result<std::string> readNamed(const std::filesystem::path& file, const FileReader& read);

private:
    std::map<std::tuple<std::string, std::string, bool>, std::uint32_t> m_kindsByName;
    std::map<std::pair<std::string, std::uint32_t>, std::uint32_t> m_tilesByName;
};

}  // namespace broadscope
