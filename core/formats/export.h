#pragma once

#include "core/base/result.h"
#include "core/level/level.h"

#include <filesystem>
#include <string_view>

namespace broadscope {

enum class ExportFormat : std::uint8_t { Tiled, Box2d, Godot, Unity, Csv };

constexpr auto namesOf(ExportFormat /*tag*/)
{
    return nameList("tiled", "box2d", "godot", "unity", "csv");
}

// The first words of each text export. They identify an earlier export, which a new one may replace.
constexpr std::string_view box2dExportHeading = "// Collision filters for Box2D.";
constexpr std::string_view godotExportHeading = "; Collision layers for Godot";
constexpr std::string_view unityExportHeading = "# Unity: put";

/// The level as a Tiled map, or its matrix in another engine's terms. A map is JSON if `path` ends in .tmj or .json.
/// The error, which names no file, is that the level has too many types for the target.
Result<std::string> exportLevel(const Level& level, ExportFormat format, const std::filesystem::path& path);

}  // namespace broadscope
