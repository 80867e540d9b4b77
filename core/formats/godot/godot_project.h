#pragma once

#include "core/formats/godot/godot_file.h"
#include "core/formats/map/map.h"

namespace broadscope {

/// A resource, in a section of a scene or in a file of its own.
struct GodotResource {
    std::string type;
    const GodotProperties& properties;
    bool isVersion3 = false;
};

/// The files of the project that a scene is in. Each is read once.
class GodotProject {
public:
    /// Looks for project.godot in the scene's folder and those above it. Throws `InputError` if that is damaged.
    GodotProject(Map& map, const FileReader& read);

    /// Returns the project's settings of one section. They are empty if there is no project file.
    [[nodiscard]] const GodotProperties& settings(const std::string& section) const;

    /// Returns the path of the file that an `ExtResource` or a "res://" string names, or an empty path.
    [[nodiscard]] std::filesystem::path pathOf(const GodotValue* reference) const;

    /// Returns the scene or resource file that a value names. If that cannot be read, the map gets a note and this
    /// returns null.
    const GodotFile* open(const GodotValue* reference);

    /// Returns the resource that a value names, or nothing.
    std::optional<GodotResource> resource(const GodotValue* reference);

    /// Returns the source of a script, or an empty string.
    [[nodiscard]] std::string scriptOf(const GodotValue* reference);

    /// Returns the part of an image that a texture stands for, or nothing.
    std::optional<Art::Sprite> textureOf(const GodotValue* reference);

private:
    [[nodiscard]] std::filesystem::path resolve(const std::string& written, const std::filesystem::path& from) const;

    Map& m_map;
    const FileReader& m_read;
    std::optional<std::filesystem::path> m_root;
    std::optional<GodotFile> m_settings;
    GodotProperties m_noSettings;
    std::map<std::filesystem::path, std::unique_ptr<GodotFile>> m_files;
    std::map<std::filesystem::path, std::string> m_scripts;
};

}  // namespace broadscope
