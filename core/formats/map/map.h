#pragma once

#include "core/base/diagnostic.h"
#include "core/level/level.h"

namespace broadscope {

/// What the reader of another editor's format yields: geometry and names, and no opinions about play.
/// A new format only has to fill one of these.
struct Map {
    /// A kind of cell or of entity. Each becomes a type.
    struct Kind {
        std::string name;
        std::optional<Colour> colour;
    };

    struct Cell {
        std::int32_t column = 0;
        std::int32_t row = 0;
        std::size_t kind = 0;  ///< In `kinds`.
    };

    struct CellLayer {
        std::string name;
        Vec2 origin;
        Vec2 cellSize;
        std::vector<Cell> cells;
    };

    struct Entity {
        std::size_t kind = 0;
        Box box;
        Source source;
        std::optional<Vec2> patrol;  ///< The far end of its beat, from where it starts.
    };

    std::string file;
    std::vector<std::string> levelNames;
    Box bounds;
    std::vector<Kind> kinds;
    std::vector<CellLayer> cellLayers;
    std::vector<Entity> entities;
    std::vector<Diagnostic> notes;

    /// Adds it unless one has this name.
    std::size_t kindNamed(const std::string& name, std::optional<Colour> colour)
    {
        const auto found = std::ranges::find(kinds, name, &Kind::name);
        if (found != kinds.end()) return static_cast<std::size_t>(found - kinds.begin());
        kinds.push_back({name, colour});
        return kinds.size() - 1;
    }
};

}  // namespace broadscope
