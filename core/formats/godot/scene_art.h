#pragma once

#include "core/formats/godot/scene_tree.h"

namespace broadscope {

/// Collects what a scene draws, and puts it in the map's art in Godot's order.
class SceneArt {
public:
    /// What a node passes on to its children about how they are drawn.
    struct Look {
        std::string layer;
        bool visible = true;
        double depth = 0;  ///< Godot's z index.
        float opacity = 1;
        std::optional<std::uint32_t> owner;

        [[nodiscard]] Look enter(const SceneNode& node) const;
    };

    SceneArt(GodotProject& project, Art& art) : m_project(project), m_art(art) {}

    std::size_t indexOf(const Art::Sprite& sprite);
    void draw(std::size_t sprite, const Affine& place, const Look& look);

    /// Draws a node if it is a sprite. An animated one shows its first frame.
    void drawNode(const SceneNode& node, const Affine& place, const Look& look);

    /// Call this after the last drawing.
    void finish();

private:
    [[nodiscard]] const GodotValue* firstFrameOf(const SceneNode& node) const;

    GodotProject& m_project;
    Art& m_art;
    std::vector<std::pair<double, Art::Tile>> m_drawn;
    std::map<std::string, std::uint32_t> m_layers;
    std::map<std::tuple<std::filesystem::path, std::array<float, 4>, std::array<std::uint32_t, 3>, bool>, std::size_t>
        m_sprites;
};

}  // namespace broadscope
