#pragma once

#include "core/formats/loaded_level.h"

/// Returns true if the bytes are a Unity asset, in text or binary form.
namespace broadscope {

bool isUnityAsset(std::string_view bytes, const std::filesystem::path& path);

/// Reads Unity's collision layers as a level with types and no objects. The bytes are Physics2DSettings.asset or
/// TagManager.asset, and the other file is read from the same folder. Throws `InputError`.
LoadedLevel readUnityLayers(std::string_view bytes, const std::filesystem::path& path, const FileReader& read);

bool isGodotProject(std::string_view bytes);
/// Reads the layer names in project.godot as a level with types and no objects. Throws `InputError`.
LoadedLevel readGodotLayers(std::string_view bytes, const std::filesystem::path& path);

}  // namespace broadscope
