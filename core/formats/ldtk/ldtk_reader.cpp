#include "core/formats/ldtk/ldtk_reader.h"

#include "core/base/text.h"
#include "core/formats/ldtk/ldtk_layers.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

struct NamedLevel {
    Field level;
    std::string own;
    std::string withWorld;
};

std::vector<NamedLevel> levelsOf(const Field& project)
{
    std::vector<NamedLevel> levels;
    for (const Field& level : project.itemsOf("levels"))
        levels.push_back({level, level["identifier"].text(), level["identifier"].text()});
    for (const Field& world : project.itemsOf("worlds")) {
        const std::optional<Field> name = world.find("identifier");
        for (const Field& level : world.itemsOf("levels"))
            levels.push_back(
                {level, level["identifier"].text(), (name ? name->text() : "") + '/' + level["identifier"].text()});
    }
    return levels;
}

/// Returns the level with this name, or the first if the name is empty. "World/Level" tells apart levels that have the
/// same name in different worlds.
Field chooseLevel(const Field& project, const std::string& name, Map& map)
{
    const std::vector<NamedLevel> levels = levelsOf(project);
    if (levels.empty()) project.fail("this LDtk project has no levels");
    std::map<std::string, int> uses;
    for (const NamedLevel& level : levels) ++uses[level.own];
    for (const NamedLevel& level : levels) map.levelNames.push_back(uses[level.own] > 1 ? level.withWorld : level.own);
    if (name.empty() && levels.size() > 1)
        map.note(
            fmt::format("opened the first of {}: {}. Choose another when importing, in the File menu, or with --level",
                        counted(levels.size(), "level"), listInQuotes(map.levelNames)));
    const auto found = std::ranges::find_if(
        levels, [&](const NamedLevel& level) { return name.empty() || level.own == name || level.withWorld == name; });
    if (found == levels.end())
        project.fail(fmt::format("has no level called {}; it has {}", inQuotes(name), listInQuotes(map.levelNames)));
    return found->level;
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
    const Field level = chooseLevel(root, options.choices.level, map);
    map.bounds = {0, 0, level["pxWid"].numberFrom(1), level["pxHei"].numberFrom(1)};

    const std::optional<Field> external = level.find("layerInstances") ? std::nullopt : level.find("externalRelPath");
    if (!external) return readLdtkLayers(level, root["defs"], map);
    const std::filesystem::path levelPath = resolveBeside(map.path, external->name());
    const Result<std::string> bytes = map.readNamed(levelPath, options.read);
    if (!bytes) external->fail(fmt::format("the level's file {} {}", inQuotes(external->text()), bytes.error().cause));
    const JsonDocument document(*bytes, levelPath.string());
    readLdtkLayers(document.root(), root["defs"], map);
}

}  // namespace broadscope
