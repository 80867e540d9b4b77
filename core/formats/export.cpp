#include "core/formats/export.h"

#include "core/base/text.h"
#include "core/formats/json/json_text.h"
#include "core/formats/load_level.h"
#include "core/formats/matrices/unity_matrix.h"
#include "core/formats/tiled/tiled_writer.h"

#include <bitset>
#include <charconv>

namespace broadscope {
namespace {

constexpr std::size_t box2dCategories = 16;

/// Each type's bit. One that was imported keeps its own, and the rest take the lowest that are free.
std::vector<std::size_t> layersOf(const Setup& setup, std::size_t available)
{
    std::vector<std::size_t> layers(setup.types.size(), available);
    std::vector<bool> taken(available);
    for (std::size_t type = 0; type < layers.size(); ++type) {
        const std::size_t own = setup.types[type].layer ? *setup.types[type].layer : available;
        if (own >= available || taken[own]) continue;
        layers[type] = own;
        taken[own] = true;
    }
    for (std::size_t& layer : layers) {
        if (layer < available) continue;
        layer = static_cast<std::size_t>(std::find(taken.begin(), taken.end(), false) - taken.begin());
        taken[layer] = true;
    }
    return layers;
}

std::uint32_t maskOf(const Setup& setup, std::size_t type, const std::vector<std::size_t>& layers)
{
    std::uint32_t mask = 0;
    for (std::size_t other = 0; other < layers.size(); ++other)
        mask |= (setup.matrix.interacts({typeAt(type), typeAt(other)}) ? 1U : 0U) << layers[other];
    return mask;
}

std::string hexOf(std::uint32_t bits)
{
    std::array<char, 8> digits{};
    const std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr);
    return "0x" + std::string(4 - std::min<std::size_t>(4, text.size()), '0') + text;
}

std::string identifierOf(std::string_view name)
{
    std::string identifier;
    for (const char letter : name) {
        const bool plain = (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
        const char upper =
            letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : (plain ? letter : '_');
        if (upper != '_' || (!identifier.empty() && identifier.back() != '_')) identifier += upper;
    }
    if (identifier.ends_with('_')) identifier.pop_back();
    return identifier.empty() ? "TYPE" : identifier;
}

std::string forBox2d(const Setup& setup)
{
    const std::vector<std::size_t> layers = layersOf(setup, box2dCategories);
    std::string text =
        "// Collision filters for Box2D. Give each shape its type's categoryBits and maskBits.\n#pragma once\n";
    std::set<std::string> used;
    for (std::size_t type = 0; type < layers.size(); ++type) {
        std::string name = identifierOf(setup.types[type].name);
        while (!used.insert(name).second) name += '_' + std::to_string(type + 1);
        // In quotes, so that no name can end the comment's line, or carry it on to the next.
        text += "\n// " + json::of(setup.types[type].name).text + '\n';
        text += "static const unsigned short CATEGORY_" + name + " = " + hexOf(1U << layers[type]) + ";\n";
        text += "static const unsigned short MASK_" + name + " = " + hexOf(maskOf(setup, type, layers)) + ";\n";
    }
    return text;
}

std::string forGodot(const Setup& setup)
{
    const std::vector<std::size_t> layers = layersOf(setup, UnityMatrix::layers);
    std::string text = "; Collision layers for Godot 4. Put the names in project.godot, and the numbers on each type's "
                       "nodes.\n\n[layer_names]\n";
    for (std::size_t type = 0; type < layers.size(); ++type) {
        text += "\n; collision_layer = " + std::to_string(1U << layers[type]) +
                "\n; collision_mask = " + std::to_string(maskOf(setup, type, layers));
        text += "\n2d_physics/layer_" + std::to_string(layers[type] + 1) + '=' + json::of(setup.types[type].name).text +
                '\n';
    }
    return text;
}

std::string forUnity(const Setup& setup)
{
    const std::vector<std::size_t> layers = layersOf(setup, UnityMatrix::layers);
    UnityMatrix matrix = UnityMatrix::fromText(setup.unityMatrix).value_or(UnityMatrix());
    std::string text =
        "# Unity: put the last line in ProjectSettings/Physics2DSettings.asset. It takes the layers to be these.\n";
    for (std::size_t type = 0; type < layers.size(); ++type) {
        text += "# Layer " + std::to_string(layers[type]) + ": " + json::of(setup.types[type].name).text + '\n';
        for (std::size_t other = 0; other < layers.size(); ++other)
            matrix.set(layers[type], layers[other], setup.matrix.interacts({typeAt(type), typeAt(other)}));
    }
    return text + "  m_LayerCollisionMatrix: " + matrix.text() + '\n';
}

/// An apostrophe in front keeps a spreadsheet from taking it for a formula.
std::string csvField(const std::string& name)
{
    const bool looksLikeFormula = name.find_first_of("=+-@\t\r") == std::min(name.find_first_not_of(' '), name.size());
    return '"' + std::string(looksLikeFormula ? "'" : "") + replaced(name, "\"", "\"\"") + '"';
}

std::string forSpreadsheet(const Setup& setup)
{
    std::string text = "type";
    for (const TypeDef& type : setup.types) text += ',' + csvField(type.name);
    for (std::size_t type = 0; type < setup.types.size(); ++type) {
        text += "\r\n" + csvField(setup.types[type].name);
        for (std::size_t other = 0; other < setup.types.size(); ++other)
            text += setup.matrix.interacts({typeAt(type), typeAt(other)}) ? ",1" : ",0";
    }
    return text + "\r\n";
}

}  // namespace

Result<std::string> exportLevel(const Level& level, ExportFormat format, const std::filesystem::path& path)
{
    const Setup& setup = level.setup;
    const auto within = [&](std::size_t most, const std::string& what,
                            std::string (*write)(const Setup&)) -> Result<std::string> {
        if (setup.types.size() <= most) return write(setup);
        return Diagnostic{.cause = "has " + counted(setup.types.size(), "type") + ", but there are only " +
                                   std::to_string(most) + ' ' + what};
    };
    switch (format) {
    case ExportFormat::Box2d: return within(box2dCategories, "category bits in Box2D 2.4", forBox2d);
    case ExportFormat::Godot: return within(UnityMatrix::layers, "layers in Godot", forGodot);
    case ExportFormat::Unity: return within(UnityMatrix::layers, "layers in Unity", forUnity);
    case ExportFormat::Csv: return forSpreadsheet(setup);
    case ExportFormat::Tiled: break;
    }
    const std::string ending = lowerCase(path.extension().string());
    return writeTiledMap(level, ending == ".tmj" || ending == ".json" ? TiledForm::Json : TiledForm::Xml);
}

std::optional<Diagnostic> objectionToExport(const Level& level, const std::filesystem::path& path)
{
    std::error_code unknown;
    if (level.setup.link && std::filesystem::equivalent(level.setup.link->path(), path, unknown))
        return Diagnostic{
            path.string(),
            {},
            "is the map that this level was imported from, and is never written over; choose another name"};
    if (!isAnotherProgramsFile(path)) return std::nullopt;
    // An earlier export may be replaced, unless tiles have since been painted on it.
    const Result<std::string> bytes = readFile(path);
    const bool oursAsText =
        bytes && (bytes->starts_with("; Collision layers for Godot") || bytes->starts_with("# Unity: put"));
    const Result<Map> map = loadMap(path);
    if (oursAsText || (map && map->exportedFrom && map->cellLayers.empty())) return std::nullopt;
    return Diagnostic{path.string(), {}, "is another program's file, and is never written over; choose another name"};
}

}  // namespace broadscope
