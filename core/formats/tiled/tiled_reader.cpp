#include "core/formats/tiled/tiled_reader.h"

#include "core/base/text.h"
#include "core/formats/native/level_reader.h"
#include "core/formats/tiled/exported_properties.h"
#include "core/formats/tiled/exported_shapes.h"
#include "core/formats/tiled/tiled_layers.h"

#include <fmt/format.h>

#include <regex>

namespace broadscope {
namespace {

struct WorldMember {
    std::string file;
    Point offset;
    TiledNode namedBy;
};

bool isWorld(const TiledNode& root)
{
    return root.json() && (root.has("maps") || root.has("patterns"));
}

void requireMap(const TiledNode& root)
{
    const std::string kind = root.kind();
    if (kind == "map" || (root.json() && kind.empty() && root.has("layers"))) return;
    if (kind == "tileset" || kind == "template") root.fail("is a Tiled " + kind + "; open a map that uses it");
    root.fail(root.json() ? "is not a Tiled map" : "is XML, but not a Tiled map");
}

/// Adds the maps in the world's folder that match a pattern. A map's file name gives its column and row.
void addMatches(const TiledNode& pattern, std::vector<WorldMember>& members)
{
    constexpr std::size_t longest = 200;
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(resolveBeside(pattern.path(), "."), ignored))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    const std::string text = pattern.text("regexp");
    // A repeated group can take exponential time to match, and no file name needs one.
    if (text.size() > longest || std::regex_search(text, std::regex(R"(\)[*+{])")))
        pattern.fail("regexp is too long, or repeats a group");
    try {
        // Tiled numbers a named group like any other, and the standard library has no names.
        const std::regex expression(std::regex_replace(text, std::regex(R"(\(\?(P?<\w+>|'\w+'))"), "("));
        if (expression.mark_count() != 2) pattern.fail("regexp must have two groups, for the column and the row");
        for (const std::string& name : names) {
            std::smatch match;
            if (!std::regex_search(name, match, expression)) continue;
            const auto along = [&](std::size_t group, const char* multiplier, const char* offset) {
                return std::clamp(numberIn(match.str(group)).value_or(0), -1e9, 1e9) * pattern.number(multiplier, 1) +
                       pattern.number(offset);
            };
            members.push_back(
                {name, {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")}, pattern});
        }
    } catch (const std::regex_error&) {
        pattern.fail("regexp " + inQuotes(text) + " is not a regular expression");
    }
}

void readWorld(const TiledNode& root, const std::string& chosen, TiledLibrary& library, TiledTotals& totals, Map& map)
{
    constexpr std::string_view everything = "All maps";
    std::vector<WorldMember> members;
    for (const TiledNode& member : root.children("", "maps"))
        members.push_back({member.text("fileName"), {member.number("x"), member.number("y")}, member});
    for (const TiledNode& pattern : root.children("", "patterns")) addMatches(pattern, members);
    if (members.empty()) root.fail("this world has no maps");
    map.levelNames.emplace_back(everything);
    for (const WorldMember& member : members) map.levelNames.push_back(member.file);
    if (!chosen.empty() && chosen != everything)
        std::erase_if(members, [&](const WorldMember& member) { return member.file != chosen; });
    if (members.empty())
        root.fail(fmt::format("has no map called {}; it has {}", inQuotes(chosen),
                              listInQuotes(std::span(map.levelNames).subspan(1))));
    for (const WorldMember& member : members) {
        library.open(member.namedBy, member.file, "map", [&](const TiledNode& file) {
            requireMap(file);
            readTiledLayers(file, member.offset, library, totals, map);
        });
    }
}

void noteApproximations(const TiledTotals& totals, Map& map)
{
    if (totals.texts > 0) map.note("text objects are skipped: " + grouped(totals.texts));
    if (totals.hidden > 0) map.note("hidden tiles and objects are treated like the rest: " + grouped(totals.hidden));
    if (map.seenFromAbove)
        map.note(
            "the map is not orthogonal, so coordinates are those of the editor's screen, and tiles are not merged");
}

}  // namespace

bool isTiled(const TiledNode& root)
{
    if (!root.json()) return true;
    if (!root.json()->isObject() || root.has("format")) return false;
    return isWorld(root) || root.has("tilewidth") || root.has("tiledversion") ||
           (root.has("object") && root.has("type"));
}

void readTiled(const TiledNode& root, const LoadOptions& options, Map& map)
{
    TiledLibrary library(map, options.read);
    TiledTotals totals;
    if (isWorld(root)) {
        readWorld(root, options.choices.level, library, totals, map);
    } else {
        requireMap(root);
        if (!options.choices.level.empty()) root.fail("is a single map, so there is no level to choose by name");
        if (const std::string level = Properties::textOf(root, exportedLevelProperty); !level.empty()) {
            const JsonDocument document(
                level, fmt::format("{}, in its property \"{}\"", map.path.string(), exportedLevelProperty));
            map.exportedFrom = readNativeLevel(document.root()).level;
            map.exportedFrom->recording.clear();
        }
        readTiledLayers(root, {}, library, totals, map);
        if (map.exportedFrom) restoreExportedShapes(map);
        if (map.exportedFrom) restoreExportedProperties(map);
    }
    map.bounds = totals.bounds.value_or(Space().bounds);
    map.bounds = Box::at(map.bounds.position(), {std::max(1.0F, map.bounds.width), std::max(1.0F, map.bounds.height)});
    for (const Tileset& tileset : *library.tilesets()) map.titles += ' ' + tileset.name();
    noteApproximations(totals, map);
}

}  // namespace broadscope
