#pragma once

#include "core/base/result.h"
#include "core/level/level.h"

namespace broadscope {

enum class ExportFormat : std::uint8_t { Tiled, Box2d, Godot, Unity, Csv };

constexpr auto namesOf(ExportFormat /*tag*/)
{
    return nameList("tiled", "box2d", "godot", "unity", "csv");
}

/// The level as a Tiled map, or its matrix in another engine's terms. A map is JSON if `path` ends in .tmj or .json.
/// The error, which names no file, is that the level has too many types for the target.
Result<std::string> exportLevel(const Level& level, ExportFormat format, const std::filesystem::path& path);

/// Why the export must not be written there, if it must not: a level, a map or a project's settings would be lost.
std::optional<Diagnostic> objectionToExport(const Level& level, const std::filesystem::path& path);

}  // namespace broadscope
