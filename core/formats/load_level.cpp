#include "core/formats/load_level.h"

#include "core/formats/godot/godot_reader.h"
#include "core/formats/input_error.h"
#include "core/formats/ldtk/ldtk_reader.h"
#include "core/formats/map/level_from_map.h"
#include "core/formats/matrices/layer_readers.h"
#include "core/formats/native/level_reader.h"
#include "core/formats/tiled/tiled_reader.h"
#include "core/level/edit.h"

namespace broadscope {
namespace {

Map emptyMap(const std::filesystem::path& path, LevelFormat format, std::string_view bytes)
{
    Map map;
    map.path = path;
    map.format = format;
    map.titles = path.stem().string();
    map.noteFile(path, bytes);
    return map;
}

/// Reads the file as a Tiled or LDtk map. Returns nothing if it is neither.
std::optional<Map> mapIn(const TiledFile& file, std::string_view bytes, const LoadOptions& options)
{
    const std::optional<Field> json = file.root().json();
    const bool ldtk = json && isLdtk(*json);
    if (!ldtk && !isTiled(file.root())) return std::nullopt;
    Map map = emptyMap(file.path(), ldtk ? LevelFormat::Ldtk : LevelFormat::Tiled, bytes);
    ldtk ? readLdtk(*json, options, map) : readTiled(file.root(), options, map);
    return map;
}

Map sceneIn(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options)
{
    Map map = emptyMap(path, LevelFormat::GodotScene, bytes);
    readGodotScene(bytes, options, map);
    return map;
}

LoadedLevel nativeLevelIn(const Field& root, const std::filesystem::path& path, const ImportChoices& choices)
{
    if (!choices.level.empty()) root.fail("is a single level, so there is no level to choose by name");
    if (choices != ImportChoices{}) root.fail("is a level already, so there are no layers or tiles to choose among");
    LoadedLevel loaded = readNativeLevel(root);
    if (!loaded.level.setup.link && loaded.level.recording.empty()) return loaded;
    std::error_code ignored;
    changeEverySetup(loaded.level, [folder = std::filesystem::absolute(path, ignored).parent_path()](Setup& setup) {
        if (setup.link) setup.link->folder = folder;
    });
    return loaded;
}

MapOrLevel contentOf(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options)
{
    if (isGodotScene(bytes)) return sceneIn(bytes, path, options);
    if (isUnityAsset(bytes, path)) return readUnityLayers(bytes, path, options.read);
    if (isGodotProject(bytes)) return readGodotLayers(bytes, path);
    const TiledFile file(bytes, path);
    if (std::optional<Map> map = mapIn(file, bytes, options)) return std::move(*map);
    return nativeLevelIn(file.root().json().value(), path, options.choices);
}

}  // namespace

Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options)
{
    const Result<std::string> bytes = options.read(path);
    if (!bytes) return bytes.error();
    return parseLevel(*bytes, path, options);
}

Result<LoadedLevel> parseLevel(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options)
{
    try {
        MapOrLevel content = contentOf(bytes, path, options);
        if (const Map* map = std::get_if<Map>(&content)) return levelFromMap(*map, options.choices);
        return std::get<LoadedLevel>(std::move(content));
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

Result<Map> loadMap(const std::filesystem::path& path, const LoadOptions& options)
{
    const Result<std::string> bytes = options.read(path);
    if (!bytes) return bytes.error();
    try {
        if (isGodotScene(*bytes)) return sceneIn(*bytes, path, options);
        std::optional<Map> map = mapIn(TiledFile(*bytes, path), *bytes, options);
        if (map) return std::move(*map);
        return Diagnostic{path.string(), {}, "is not a Tiled or LDtk map, or a Godot scene"};
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

Result<MapOrLevel> loadMapOrLevel(const std::filesystem::path& path, const LoadOptions& options)
{
    const Result<std::string> bytes = options.read(path);
    if (!bytes) return bytes.error();
    try {
        return contentOf(*bytes, path, options);
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
