#include "core/formats/ldtk/ldtk_reader.h"

#include "core/base/text.h"
#include "core/formats/ldtk/ldtk_layers.h"

namespace broadscope {
namespace {

std::vector<Field> levelsOf(const Field& project)
{
    std::vector<Field> levels = project.itemsOf("levels");
    for (const Field& world : project.itemsOf("worlds")) {
        for (const Field& level : world.itemsOf("levels")) levels.push_back(level);
    }
    return levels;
}

std::string listOfNames(const std::vector<Field>& levels)
{
    constexpr std::size_t most = 12;
    std::string list;
    for (std::size_t i = 0; i < std::min(most, levels.size()); ++i)
        list += (i > 0 ? ", " : "") + inQuotes(levels[i]["identifier"].text());
    return levels.size() > most ? list + " and more" : list;
}

Field chooseLevel(const Field& project, const std::string& name, Map& map)
{
    const std::vector<Field> levels = levelsOf(project);
    if (levels.empty()) project.fail("this LDtk project has no levels");
    for (const Field& level : levels) map.levelNames.push_back(level["identifier"].text());
    if (name.empty()) {
        if (levels.size() > 1) {
            map.notes.push_back(project.remark("opened the first of " + counted(levels.size(), "level") + ": " +
                                               listOfNames(levels) +
                                               ". Choose another in the File menu, or with --level"));
        }
        return levels.front();
    }
    const auto found =
        std::ranges::find_if(levels, [&](const Field& level) { return level["identifier"].text() == name; });
    if (found == levels.end())
        project.fail("has no level called " + inQuotes(name) + "; it has " + listOfNames(levels));
    return *found;
}

}  // namespace

bool isLdtk(const Field& root)
{
    if (!root.isObject() || root.find("format")) return false;
    return root.find("jsonVersion") || root.find("layerInstances");
}

Map readLdtk(const Field& root, const std::filesystem::path& path, const LoadOptions& options)
{
    if (root.find("layerInstances"))
        root.fail("is one level of an LDtk project; open the project's .ldtk file instead");
    Map map{.file = path.string()};
    const Field level = chooseLevel(root, options.levelName, map);
    map.bounds = {0, 0, level["pxWid"].numberFrom(1), level["pxHei"].numberFrom(1)};

    const std::optional<Field> external = level.find("layerInstances") ? std::nullopt : level.find("externalRelPath");
    if (!external) {
        readLdtkLayers(level, root["defs"], map);
        return map;
    }
    const std::filesystem::path levelPath = resolveBeside(path, external->name());
    const Result<std::string> bytes = options.read(levelPath);
    if (!bytes) external->fail("the level's file " + inQuotes(external->text()) + ' ' + bytes.error().cause);
    const JsonDocument document(*bytes, levelPath.string());
    readLdtkLayers(document.root(), root["defs"], map);
    return map;
}

}  // namespace broadscope
