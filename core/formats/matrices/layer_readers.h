#pragma once

#include "core/formats/loaded_level.h"

/// Other engines' collision layers, as a level with types and no objects. The readers throw `InputError`.
namespace broadscope {

bool isUnityAsset(std::string_view bytes, const std::filesystem::path& path);

/// From Physics2DSettings.asset or TagManager.asset, and the other of the two beside it.
LoadedLevel readUnityLayers(std::string_view bytes, const std::filesystem::path& path, const FileReader& read);

bool isGodotProject(std::string_view bytes);
LoadedLevel readGodotLayers(std::string_view bytes, const std::filesystem::path& path);

}  // namespace broadscope
