#pragma once

#include "core/formats/ldtk/ldtk_definitions.h"
#include "core/formats/map/map.h"

namespace broadscope {

/// Adds an LDtk level's graphics to its map, as the editor draws them.
class LdtkArt {
public:
    LdtkArt(const LdtkDefinitions& definitions, Map& map) : m_definitions(definitions), m_map(map) {}

    void drawBackground(const Field& level);

    /// Adds a layer to the art, over those before it.
    void addLayer(const Field& layer);

    /// Has what follows drawn on the art's layer with this index, or not at all if `layer` is hidden.
    void drawOn(const Field& layer, std::uint32_t index);

    /// Returns the sprite of a part of a tileset, or nothing if the tileset has no image file.
    std::optional<std::size_t> spriteOf(const Field& tileset, const Box& part);

    /// Draws a tile of a layer, with its top-left corner at `corner`.
    void drawTile(const Field& tile, std::size_t sprite, Vec2 corner);

    /// Draws an entity's tile in its frame, if it has one. Returns the owner that it added to the art.
    std::optional<std::uint32_t> drawEntity(const Field& entity, const std::optional<Field>& definition,
                                            const Box& frame, Vec2 pivot);

private:
    const LdtkDefinitions& m_definitions;
    Map& m_map;
    std::uint32_t m_layer = 0;
    bool m_visible = true;
    std::map<std::pair<std::string, std::array<float, 4>>, std::size_t> m_sprites;
};

}  // namespace broadscope
