#pragma once

#include "core/formats/godot/godot_project.h"

namespace broadscope {

/// A node of a scene, with what it inherits from the scene that it is an instance of.
struct SceneNode {
    std::string name;
    std::string type;
    std::string scene;   ///< The name of the scene that it is an instance of, without the ending.
    std::string groups;  ///< With a space after each.
    bool isVersion3 = false;
    GodotProperties properties;
    std::vector<SceneNode> children;

    /// Returns the transform from its own coordinates to its parent's.
    [[nodiscard]] Affine transform() const;
};

/// Builds the trees of scenes, with their instanced scenes in place.
class SceneTrees {
public:
    explicit SceneTrees(GodotProject& project) : m_project(project) {}

    /// Throws `InputError` for a scene that holds itself, or that is past a limit.
    SceneNode build(const GodotFile& scene);

private:
    struct Built {
        SceneNode root;
        std::size_t nodes = 0;
        std::size_t depth = 0;
    };

    const Built& built(const GodotFile& scene);
    SceneNode nodeOf(const GodotSection& section, const GodotFile& scene, Built& whole, std::size_t depth);

    GodotProject& m_project;
    std::map<std::filesystem::path, Built> m_built;
    std::vector<std::filesystem::path> m_building;
    std::size_t m_nodesMade = 0;
};

}  // namespace broadscope
