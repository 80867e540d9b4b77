#pragma once

#include "core/base/diagnostic.h"
#include "core/formats/files.h"
#include "core/formats/map/art.h"
#include "core/level/level.h"

namespace broadscope {

enum class LevelFormat : std::uint8_t { Native, Ldtk, Tiled, Unity, Godot };

/// What the reader of another editor's format yields: geometry and names, and a guess at what is solid.
/// A new format only has to fill one of these.
struct Map {
    /// More than a level could hold, since most will be merged or skipped.
    static constexpr std::size_t mostCells = 16'000'000;

    struct Kind {
        KindChoice usual;
        std::optional<Colour> colour;
        bool isArt = false;  ///< Of a layer that is only for looks, which `--solid '*'` leaves alone.
        std::size_t count = 0;
    };

    struct Cell {
        std::int32_t column = 0;
        std::int32_t row = 0;
        std::uint32_t kind = 0;  ///< In `kinds`.
        std::uint32_t tile = 0;  ///< For the layer's `shapesOf`.
    };

    struct CellLayer {
        std::string name;
        Vec2 origin;
        Vec2 cellSize;
        std::vector<Cell> cells;
        /// For cells that are not the squares of a plain grid, and so cannot be merged.
        std::function<PlacedShape(const Cell&)> footprintOf;
        /// The collision shapes of a cell's tile, if the format has any.
        std::function<std::vector<PlacedShape>(const Cell&)> shapesOf;
    };

    struct Entity {
        std::uint32_t kind = 0;
        PlacedShape piece;
        Source source;
        std::string name;
        std::vector<PlacedShape> tileShapes;
        std::optional<Vec2> patrol;  ///< The far end of its beat, from where it starts.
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
    /// In a map that Broadscope exported, the level that it was.
    std::optional<Level> exportedFrom;
    std::vector<Diagnostic> notes;
    std::vector<std::filesystem::path> files;  ///< All that were read.
    std::uint64_t fingerprint = 0;             ///< Of their bytes.

    /// Adds it unless that layer has one of this name. Throws `InputError` if there are far too many.
    std::uint32_t kindOf(const Kind& kind);

    void note(std::string cause) { notes.push_back({path.string(), {}, std::move(cause)}); }
    void noteFile(const std::filesystem::path& file, std::string_view bytes);

    /// A file that the map names.
    Result<std::string> readNamed(const std::filesystem::path& file, const FileReader& read);

private:
    std::map<std::tuple<std::string, std::string, bool>, std::uint32_t> m_kindsByName;
};

}  // namespace broadscope
