#include "core/files/file_kind.h"

#include "core/base/text.h"
#include "core/capture/trace_reader.h"
#include "core/course/lesson_file.h"
#include "core/formats/godot/godot_reader.h"
#include "core/formats/input_error.h"
#include "core/formats/ldtk/ldtk_reader.h"
#include "core/formats/load_level.h"
#include "core/formats/matrices/layer_readers.h"
#include "core/formats/native/level_format.h"
#include "core/formats/tiled/tiled_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace broadscope {
namespace {

/// The first bytes of each kind of file that has fixed ones.
constexpr std::array<std::pair<std::string_view, FileKind>, 10> fileSignatures{{
    {"GIF89a", FileKind::Picture},
    {progressHeading, FileKind::ProgressCsv},
    {reportHeading, FileKind::Report},
    {"\x89PNG", FileKind::Picture},
    {box2dExportHeading, FileKind::Box2dExport},
    {godotExportHeading, FileKind::GodotExport},
    {unityExportHeading, FileKind::UnityExport},
    {"type,\"", FileKind::MatrixCsv},
    {"type\r\n", FileKind::MatrixCsv},
    {"strategy,cellSize,", FileKind::TuningCsv},
}};

FileKind kindOfMap(const std::filesystem::path& path)
{
    const Result<Map> map = loadMap(path);
    return map && map->exportedFrom && map->cellLayers.empty() ? FileKind::TiledExport : FileKind::Map;
}

/// Returns the kind of a well-formed XML or JSON file, or nothing if it is not a picture or a map.
std::optional<FileKind> kindOfDocument(const TiledFile& file)
{
    const TiledNode root = file.root();
    if (const std::optional<Field>& json = root.json())
        return isTiled(root) || isLdtk(*json) ? std::optional(kindOfMap(file.path())) : std::nullopt;
    if (root.kind() == "svg") return FileKind::Picture;
    constexpr auto tiledRoots = nameList("map", "tileset", "template");
    return std::ranges::count(tiledRoots, root.kind()) > 0 ? kindOfMap(file.path()) : FileKind::Unknown;
}

bool hasMapExtension(const std::filesystem::path& path)
{
    constexpr auto extensions = nameList(".ldtk", ".ldtkl", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world");
    return std::ranges::count(extensions, lowerCase(path.extension().string())) > 0;
}

}  // namespace

std::string_view describe(FileKind kind)
{
    constexpr auto descriptions =
        nameList("a level", "a saved run", "a trace", "a lesson", "a Tiled or LDtk file",
                 "a Unity or Godot settings file", "an exported Tiled map", "a Box2D export", "a Godot export",
                 "a Unity export", "a matrix in CSV", "tuning results in CSV", "a picture", "a Godot scene", "a report",
                 "a student's progress", "a file of unknown kind");
    static_assert(descriptions.size() == static_cast<std::size_t>(FileKind::Unknown) + 1);
    return descriptions.at(static_cast<std::size_t>(kind));
}

FileKind kindOfFile(const std::filesystem::path& path)
{
    if (isTrace(path)) return FileKind::Trace;
    if (isLesson(path)) return FileKind::Lesson;
    const Result<std::string> bytes = readFile(path);
    if (!bytes) return FileKind::Unknown;
    for (const auto& [signature, kind] : fileSignatures) {
        if (bytes->starts_with(signature)) return kind;
    }
    if (isGodotScene(*bytes)) return FileKind::Scene;
    if (isUnityAsset(*bytes, path) || isGodotProject(*bytes)) return FileKind::EngineSettings;
    try {
        if (const std::optional<FileKind> kind = kindOfDocument(TiledFile(*bytes, path))) return *kind;
    } catch (const InputError&) {
        if (hasMapExtension(path)) return FileKind::Map;
    }
    if (bytes->find(inQuotes(levelFormatName)) == std::string::npos) return FileKind::Unknown;
    const Result<LoadedLevel> loaded = parseLevel(*bytes, path);
    return loaded ? fileKindOf(loaded->level) : FileKind::Level;
}

FileKind fileKindOf(const Level& level)
{
    return level.recording.empty() ? FileKind::Level : FileKind::SavedRun;
}

FileKind fileKindOf(ExportFormat format)
{
    switch (format) {
    case ExportFormat::Box2d: return FileKind::Box2dExport;
    case ExportFormat::Godot: return FileKind::GodotExport;
    case ExportFormat::Unity: return FileKind::UnityExport;
    case ExportFormat::Csv: return FileKind::MatrixCsv;
    case ExportFormat::Tiled: break;
    }
    return FileKind::TiledExport;
}

}  // namespace broadscope
