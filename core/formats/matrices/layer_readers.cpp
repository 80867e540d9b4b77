#include "core/formats/matrices/layer_readers.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/json/field.h"
#include "core/formats/matrices/unity_matrix.h"

#include <fmt/format.h>

#include <charconv>
#include <simdjson.h>
#include <sstream>

namespace broadscope {
namespace {

/// Reads a text file line by line, and counts the lines for error messages.
class Lines {
public:
    Lines(std::string_view bytes, const std::filesystem::path& path) : m_file(path.string())
    {
        if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
        m_stream.str(std::string(bytes));
    }

    /// Returns the next line without surrounding white space, or nothing at the end.
    std::optional<std::string_view> next()
    {
        if (!std::getline(m_stream, m_line)) return std::nullopt;
        ++m_number;
        return trimmed(m_line);
    }

    [[noreturn]] void fail(std::string cause) const
    {
        throw InputError({m_file, "line " + std::to_string(m_number), std::move(cause)});
    }

    /// Removes a name's quotes and escapes. Double-quoted text in YAML and Godot is close enough to JSON to parse as
    /// JSON.
    [[nodiscard]] std::string unquoted(std::string_view text) const
    {
        if (!simdjson::validate_utf8(text)) fail("this name is not UTF-8 text");
        if (text.size() > 1 && text.starts_with('\'') && text.ends_with('\''))
            return replaced(text.substr(1, text.size() - 2), "''", "'");
        if (!text.starts_with('"')) return std::string(text);
        try {
            return JsonDocument(
                       '[' + replaced(replaced(replaced(text, "\\\\", "\\u005c"), "\\x", "\\u00"), "\t", "\\t") + ']',
                       m_file)
                .root()
                .items(1, "")[0]
                .text();
        } catch (const InputError&) {
            fail("the name " + inQuotes(text) + " is not properly quoted");
        }
    }

    static std::string_view trimmed(std::string_view text)
    {
        const std::size_t first = text.find_first_not_of(" \t\r");
        return first == std::string_view::npos ? std::string_view()
                                               : text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
    }

private:
    std::string m_file;
    std::istringstream m_stream;
    std::string m_line;
    std::size_t m_number = 0;
};

using LayerNames = std::array<std::string, UnityMatrix::layers>;

/// Adds a type for each named layer. A blank name adds no type, but still uses up its layer number.
void addLayers(const LayerNames& names, Setup& setup)
{
    for (std::size_t layer = 0; layer < names.size(); ++layer) {
        if (names[layer].empty()) continue;
        std::string name = names[layer];
        while (setup.findType(name)) name += ' ' + std::to_string(layer);
        setup[setup.ensureType(name).value()].layer = static_cast<std::uint8_t>(layer);
    }
}

void requireText(std::string_view bytes, const std::filesystem::path& path)
{
    if (bytes.find('\0') == std::string_view::npos) return;
    throw InputError({path.string(),
                      {},
                      "is a binary Unity file. In Unity, set Project Settings > Editor > Asset Serialization to Force "
                      "Text, and save the project"});
}

UnityMatrix unityMatrixIn(std::string_view bytes, const std::filesystem::path& path)
{
    requireText(bytes, path);
    constexpr std::string_view key = "m_LayerCollisionMatrix:";
    Lines lines(bytes, path);
    while (const auto line = lines.next()) {
        if (!line->starts_with(key)) continue;
        if (const auto matrix = UnityMatrix::fromText(Lines::trimmed(line->substr(key.size())))) return *matrix;
        lines.fail("m_LayerCollisionMatrix must be 256 hexadecimal digits");
    }
    throw InputError(
        {path.string(), {}, "has no m_LayerCollisionMatrix; open ProjectSettings/Physics2DSettings.asset"});
}

LayerNames unityNamesIn(std::string_view bytes, const std::filesystem::path& path)
{
    requireText(bytes, path);
    Lines lines(bytes, path);
    auto line = lines.next();
    while (line && *line != "layers:") line = lines.next();
    if (!line) throw InputError({path.string(), {}, "has no list of layers"});
    LayerNames names;
    for (std::size_t layer = 0; (line = lines.next()) && line->starts_with('-'); ++layer) {
        if (layer == names.size()) lines.fail("there are more than Unity's 32 layers");
        names[layer] = lines.unquoted(Lines::trimmed(line->substr(1)));
    }
    return names;
}

}  // namespace

bool isUnityAsset(std::string_view bytes, const std::filesystem::path& path)
{
    const bool binary = path.extension() == ".asset" && bytes.substr(0, 4).find('\0') != std::string_view::npos;
    return binary || bytes.substr(0, 8).find("%YAML") != std::string_view::npos ||

           (bytes.starts_with("# Unity") && bytes.find("m_LayerCollisionMatrix:") != std::string_view::npos);
}

LoadedLevel readUnityLayers(std::string_view bytes, const std::filesystem::path& path, const FileReader& read)
{
    LoadedLevel loaded{.format = LevelFormat::Unity};
    const bool hasNames = bytes.find("TagManager:") != std::string_view::npos;
    if (!hasNames) requireText(bytes, path);
    const std::filesystem::path otherPath =
        resolveBeside(path, hasNames ? "Physics2DSettings.asset" : "TagManager.asset");
    const Result<std::string> other = read(otherPath);
    if (hasNames && !other)
        throw InputError({otherPath.string(), {}, other.error().cause + "; it has the matrix for these layers"});
    const UnityMatrix matrix = hasNames ? unityMatrixIn(*other, otherPath) : unityMatrixIn(bytes, path);
    LayerNames names;
    if (other) {
        names = hasNames ? unityNamesIn(bytes, path) : unityNamesIn(*other, otherPath);
    } else {
        for (std::size_t layer = 0; layer < names.size(); ++layer) names[layer] = "Layer " + std::to_string(layer);
        loaded.notes.push_back(
            {path.string(), {}, "TagManager.asset is not in the same folder, so the layers are named by number"});
    }

    Setup& setup = loaded.level.setup;
    addLayers(names, setup);
    setup.unityMatrix = matrix.text();
    forEachCell(setup.types.size(), [&](TypePair cell) {
        const TypeDef& first = setup[cell.first()];
        const TypeDef& second = setup[cell.second()];
        const bool oneWay = matrix.collides(first.layer.value(), second.layer.value());
        const bool otherWay = matrix.collides(second.layer.value(), first.layer.value());
        setup.matrix.set(cell, oneWay && otherWay);
        if (oneWay != otherWay)
            loaded.notes.push_back(
                {path.string(),
                 {},
                 fmt::format("the matrix disagrees with itself on {} and {}; they are assumed not to collide",
                             inQuotes(first.name), inQuotes(second.name))});
    });
    return loaded;
}

bool isGodotProject(std::string_view bytes)
{
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    const std::string_view text = first == std::string_view::npos ? std::string_view() : bytes.substr(first);
    const bool startsLikeOne = text.starts_with(';') || text.starts_with("config_version") ||
                               (text.size() > 1 && text[0] == '[' && text[1] >= 'a' && text[1] <= 'z');
    return startsLikeOne && (text.find("config_version") != std::string_view::npos ||
                             text.find("[layer_names]") != std::string_view::npos);
}

LoadedLevel readGodotLayers(std::string_view bytes, const std::filesystem::path& path)
{
    constexpr std::string_view prefix = "2d_physics/layer_";
    LayerNames names;
    Lines lines(bytes, path);
    bool inSection = false;
    while (const auto line = lines.next()) {
        if (line->starts_with('[')) inSection = *line == "[layer_names]";
        if (!inSection || !line->starts_with(prefix)) continue;
        std::size_t number = 0;
        std::from_chars(line->data() + prefix.size(), line->data() + line->size(), number);
        if (number < 1 || number > names.size() || line->find('=') == std::string_view::npos)
            lines.fail("a layer's name must be given as 2d_physics/layer_N=\"name\", with N from 1 to 32");
        names[number - 1] = lines.unquoted(Lines::trimmed(line->substr(line->find('=') + 1)));
    }
    LoadedLevel loaded{.format = LevelFormat::Godot};
    addLayers(names, loaded.level.setup);
    if (loaded.level.setup.types.empty())
        throw InputError(
            {path.string(), {}, "names no 2D physics layer. In Godot they are under Project Settings > Layer Names"});
    loaded.notes.push_back(
        {path.string(),
         {},
         "a Godot project holds only the layers' names, and its scenes hold the masks, so set the matrix here"});
    return loaded;
}

}  // namespace broadscope
