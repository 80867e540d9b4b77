#include "core/formats/load_level.h"

#include "core/formats/input_error.h"
#include "core/formats/ldtk/ldtk_reader.h"
#include "core/formats/native/level_reader.h"

namespace broadscope {

Result<LoadedLevel> loadLevel(const std::filesystem::path& path, const LoadOptions& options)
{
    const Result<std::string> bytes = options.read(path);
    if (!bytes) return bytes.error();
    return parseLevel(*bytes, path, options);
}

Result<LoadedLevel> parseLevel(std::string_view bytes, const std::filesystem::path& path, const LoadOptions& options)
{
    const std::string file = path.string();
    if (bytes.starts_with('<')) return Diagnostic{file, {}, "is XML, not a Broadscope level or an LDtk project"};
    try {
        const JsonDocument document(bytes, file);
        const Field root = document.root();
        if (isLdtk(root)) return levelFromMap(readLdtk(root, path, options), LevelFormat::Ldtk);
        if (!options.levelName.empty()) root.fail("is a single level, so there is no level to choose by name");
        return readNativeLevel(root);
    } catch (const InputError& error) {
        return error.diagnostic();
    }
}

}  // namespace broadscope
