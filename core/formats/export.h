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

// Each text export starts with a fixed heading. The heading identifies an earlier export, which a new one may replace.
constexpr std::string_view box2dExportHeading = "// Collision filters for Box2D.";
constexpr std::string_view godotExportHeading = "; Collision layers for Godot";
constexpr std::string_view unityExportHeading = "# Unity: put";

/// Returns the level as a Tiled map, or its matrix in another engine's format. A map is JSON if `path` ends in .tmj or
/// .json. It fails if the level has too many types for the format; that error names no file.
Result<std::string> exportLevel(const Level& level, ExportFormat format, const std::filesystem::path& path);

}  // namespace broadscope
