#include "core/formats/export.h"

#include "core/base/text.h"
#include "core/formats/csv.h"
#include "core/formats/json/json_text.h"
#include "core/formats/matrices/unity_matrix.h"
#include "core/formats/printable_text.h"
#include "core/formats/tiled/tiled_writer.h"

#include <fmt/format.h>

#include <set>

namespace broadscope {
namespace {

constexpr std::size_t box2dCategories = 16;

/// Returns the layer number of each type. An imported type keeps its number, and the rest take the lowest free ones, or
/// `available` if there are none. The first `builtIn` layers are only for types that came from Unity.
std::vector<std::size_t> layersOf(const Setup& setup, std::size_t available, std::size_t builtIn = 0)
{
    std::vector<std::size_t> layers(setup.types.size(), available);
    std::vector<bool> taken(available);
    const std::size_t lowestKept = setup.unityMatrix.empty() ? builtIn : 0;
    for (std::size_t type = 0; type < layers.size(); ++type) {
        const std::size_t own = setup.types[type].layer ? *setup.types[type].layer : available;
        if (own < lowestKept || own >= available || taken[own]) continue;
        layers[type] = own;
        taken[own] = true;
    }
    std::size_t next = builtIn;
    for (std::size_t& layer : layers) {
        while (next < available && taken[next]) ++next;
        if (layer == available && next < available) layer = next++;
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

/// Returns a type's name quoted and escaped, so that it cannot end a comment's line or continue it on the next.
std::string quotedTypeName(const Setup& setup, std::size_t type)
{
    return json::of(setup.types[type].name).text;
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
        fmt::format("{} Give each shape its type's categoryBits and maskBits.\n#pragma once\n", box2dExportHeading);
    if (layers.empty()) return text;
    // C allows no variable in a case label, and C++ warns when the members of two enums are combined.
    text += "\nenum {";
    std::set<std::string> used;
    for (std::size_t type = 0; type < layers.size(); ++type) {
        std::string name = identifierOf(setup.types[type].name);
        while (!used.insert(name).second) name += fmt::format("_{}", type + 1);
        text += fmt::format("\n    // {0}\n"
                            "    CATEGORY_{1} = {2:#06x},\n"
                            "    MASK_{1} = {3:#06x},\n",
                            quotedTypeName(setup, type), name, 1U << layers[type], maskOf(setup, type, layers));
    }
    return text + "};\n";
}

std::string forGodot(const Setup& setup)
{
    const std::vector<std::size_t> layers = layersOf(setup, UnityMatrix::layers);
    std::string text =
        fmt::format("{} 4. Put the names in project.godot, and the numbers on each type's nodes.\n\n[layer_names]\n",
                    godotExportHeading);
    for (std::size_t type = 0; type < layers.size(); ++type) {
        text +=
            fmt::format("\n; collision_layer = {}\n; collision_mask = {}\n2d_physics/layer_{}={}\n", 1U << layers[type],
                        maskOf(setup, type, layers), layers[type] + 1, quotedTypeName(setup, type));
    }
    return text;
}

Result<std::string> forUnity(const Setup& setup)
{
    const std::vector<std::size_t> layers = layersOf(setup, UnityMatrix::layers, UnityMatrix::builtInLayers);
    if (std::ranges::count(layers, UnityMatrix::layers) > 0) {
        return Diagnostic{.cause = fmt::format("has {}, but there are only {} user layers in Unity",
                                               counted(setup.types.size(), "type"),
                                               UnityMatrix::layers - UnityMatrix::builtInLayers)};
    }
    UnityMatrix matrix = UnityMatrix::fromText(setup.unityMatrix).value_or(UnityMatrix());
    std::string text =
        fmt::format("{} the last line in ProjectSettings/Physics2DSettings.asset. It takes the layers to be these.\n",
                    unityExportHeading);
    for (std::size_t type = 0; type < layers.size(); ++type) {
        text += fmt::format("# Layer {}: {}\n", layers[type], quotedTypeName(setup, type));
        for (std::size_t other = 0; other < layers.size(); ++other)
            matrix.set(layers[type], layers[other], setup.matrix.interacts({typeAt(type), typeAt(other)}));
    }
    return fmt::format("{}  m_LayerCollisionMatrix: {}\n", text, matrix.text());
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
        return Diagnostic{
            .cause = fmt::format("has {}, but there are only {} {}", counted(setup.types.size(), "type"), most, what)};
    };
    switch (format) {
    case ExportFormat::Box2d: return within(box2dCategories, "category bits in Box2D 2.4", forBox2d);
    case ExportFormat::Godot: return within(UnityMatrix::layers, "layers in Godot", forGodot);
    case ExportFormat::Unity: return forUnity(setup);
    case ExportFormat::Csv: return forSpreadsheet(setup);
    case ExportFormat::Tiled: break;
    }
    const std::string ending = lowerCase(path.extension().string());
    return writeTiledMap(level, ending == ".tmj" || ending == ".json" ? TiledForm::Json : TiledForm::Xml);
}

}  // namespace broadscope
