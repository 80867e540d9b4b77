#include "core/formats/ldtk/ldtk_reader.h"

#include "core/base/text.h"
#include "core/formats/ldtk/ldtk_layers.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// Returns the level with this name, or the first if the name is empty. "World/Level" tells apart levels that have the
/// same name in different worlds.
const LdtkLevel& chooseLevel(const Field& project, const std::vector<LdtkLevel>& levels, const std::string& name,
                             Map& map)
{
    if (levels.empty()) project.fail("this LDtk project has no levels");
    for (const LdtkLevel& level : levels) map.levelNames.push_back(level.name);
    if (name.empty() && levels.size() > 1)
        map.note(
            fmt::format("opened the first of {}: {}. Choose another when importing, in the File menu, or with --level",
                        counted(levels.size(), "level"), listInQuotes(map.levelNames)));
    const auto found = std::ranges::find_if(levels, [&](const LdtkLevel& level) {
        return name.empty() || level.level["identifier"].text() == name || level.nameWithWorld == name;
    });
    if (found == levels.end())
        project.fail(fmt::format("has no level called {}; it has {}", inQuotes(name), listInQuotes(map.levelNames)));
    return *found;
}

}  // namespace

bool isLdtk(const Field& root)
{
    if (!root.isObject() || root.find("format")) return false;
    return root.find("jsonVersion") || root.find("layerInstances");
}

void readLdtk(const Field& root, const LoadOptions& options, Map& map)
{
    if (root.find("layerInstances"))
        root.fail("is one level of an LDtk project; open the project's .ldtk file instead");
    const std::vector<LdtkLevel> levels = levelsOfProject(root);
    const LdtkLevel& chosen = chooseLevel(root, levels, options.choices.level, map);
    const Field level = chosen.level;
    const LdtkLinks links(levels, chosen);
    map.titles += ' ' + chosen.name;
    if (const auto size = root.find("defaultGridSize")) map.tileSize = size->numberFrom(1);
    map.exits = links.edgeExits(map.tileSize / 4);
    map.bounds = {0, 0, level["pxWid"].numberFrom(1), level["pxHei"].numberFrom(1)};

    const std::optional<Field> external = level.find("layerInstances") ? std::nullopt : level.find("externalRelPath");
    if (!external) return readLdtkLayers(level, root["defs"], links, map);
    const std::filesystem::path levelPath = resolveBeside(map.path, external->name());
    const Result<std::string> bytes = map.readNamed(levelPath, options.read);
    if (!bytes) external->fail(fmt::format("the level's file {} {}", inQuotes(external->text()), bytes.error().cause));
    const JsonDocument document(*bytes, levelPath.string());
    readLdtkLayers(document.root(), root["defs"], links, map);
}

}  // namespace broadscope
