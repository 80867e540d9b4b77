#pragma once

#include "core/formats/export.h"

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace broadscope {

/// What a file holds.
enum class FileKind : std::uint8_t {
    Level,
    SavedRun,  ///< A level whose script replays a user's inputs and edits.
    Trace,
    Lesson,
    Map,             ///< A Tiled or LDtk file, such as a map, a tileset or a world.
    EngineSettings,  ///< A settings file of a Unity or Godot project.
    TiledExport,     ///< A map written by the Tiled export, on which no tiles have been painted since.
    Box2dExport,
    GodotExport,
    UnityExport,
    MatrixCsv,
    TuningCsv,
    Picture,
    Scene,  ///< A Godot scene or resource.
    Report,
    ProgressCsv,  ///< A student's progress in the course.
    Unknown,
};

/// The first bytes of a report.
constexpr std::string_view reportHeading = "<!DOCTYPE html>\n<!-- A Broadscope report -->\n";

/// The first line of a student's progress.
constexpr std::string_view progressHeading = "student,lesson,step,done,first answer,right,wrong guesses\r\n";

/// Returns the kind's name with its article, for messages: "a level".
std::string_view describe(FileKind kind);

/// Returns the kind of a regular file, judged by its content. A damaged file still counts as the kind that it
/// resembles, and a file that cannot be read is `Unknown`.
FileKind kindOfFile(const std::filesystem::path& path);
/// Returns the kind of file that saving this level makes: `Level` or `SavedRun`.
FileKind fileKindOf(const Level& level);
/// Returns the kind of file that an export in this format makes.
FileKind fileKindOf(ExportFormat format);

}  // namespace broadscope
