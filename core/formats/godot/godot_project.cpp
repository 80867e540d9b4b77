#include "core/formats/godot/godot_project.h"

#include "core/base/text.h"

namespace broadscope {
namespace {

constexpr std::string_view projectScheme = "res://";

/// Returns the folders that a file is in, the nearest first.
std::vector<std::filesystem::path> foldersAbove(const std::filesystem::path& file)
{
    std::error_code ignored;
    std::vector<std::filesystem::path> folders;
    for (auto folder = std::filesystem::absolute(file, ignored).lexically_normal(); folder.has_relative_path();)
        folders.push_back(folder = folder.parent_path());
    return folders;
}

}  // namespace

GodotProject::GodotProject(Map& map, const FileReader& read) : m_map(map), m_read(read)
{
    for (const std::filesystem::path& folder : foldersAbove(map.path)) {
        const Result<std::string> bytes = map.readNamed(folder / "project.godot", read);
        if (!bytes) continue;
        m_root = folder;
        m_settings.emplace(*bytes, folder / "project.godot");
        return;
    }
}

const GodotProperties& GodotProject::settings(const std::string& section) const
{
    const GodotSection* found = m_settings ? m_settings->find(section) : nullptr;
    return found != nullptr ? found->properties : m_noSettings;
}

std::filesystem::path GodotProject::resolve(const std::string& written, const std::filesystem::path& from) const
{
    if (!written.starts_with(projectScheme)) return resolveBeside(from, written);
    const std::filesystem::path relative = std::filesystem::path(written.substr(projectScheme.size())).relative_path();
    if (m_root) return (*m_root / relative).lexically_normal();
    // With no project file, the root is the nearest folder from which the path leads somewhere.
    std::error_code unknown;
    for (const std::filesystem::path& folder : foldersAbove(m_map.path)) {
        if (std::filesystem::exists(folder / relative, unknown)) return (folder / relative).lexically_normal();
    }
    return resolveBeside(m_map.path, relative.string());
}

std::filesystem::path GodotProject::pathOf(const GodotValue* reference) const
{
    if (reference == nullptr) return {};
    const GodotSection* external =
        reference->type == "ExtResource" ? reference->file->find("ext_resource", reference->id()) : nullptr;
    if (external != nullptr) return resolve(external->attributes.text("path"), reference->file->path);
    return reference->text.starts_with(projectScheme) ? resolve(reference->text, reference->file->path)
                                                      : std::filesystem::path();
}

const GodotFile* GodotProject::open(const GodotValue* reference)
{
    const std::filesystem::path path = pathOf(reference);
    if (path.empty()) return nullptr;
    const auto [known, isNew] = m_files.try_emplace(path);
    if (!isNew) return known->second.get();
    const bool isText = path.extension() == ".tscn" || path.extension() == ".tres";
    const Result<std::string> bytes =
        isText ? m_map.readNamed(path, m_read) : Diagnostic{.cause = "is not in Godot's text format"};
    if (bytes) {
        known->second = std::make_unique<GodotFile>(*bytes, path);
    } else {
        m_map.notes.push_back(
            {reference->file->path.string(), "line " + std::to_string(reference->line),
             "what comes from " + path.string() + " is left out, because that file " + bytes.error().cause});
    }
    return known->second.get();
}

std::optional<GodotResource> GodotProject::resource(const GodotValue* reference)
{
    if (reference != nullptr && reference->type == "SubResource") {
        const GodotSection* section = reference->file->find("sub_resource", reference->id());
        if (section == nullptr) reference->fail("there is no sub_resource with the id " + inQuotes(reference->id()));
        return GodotResource{section->attributes.text("type"), section->properties, reference->file->isVersion3};
    }
    const GodotFile* file = open(reference);
    const GodotSection* heading = file != nullptr ? file->find("gd_resource") : nullptr;
    if (heading == nullptr) return std::nullopt;
    const GodotSection* body = file->find("resource");
    return GodotResource{heading->attributes.text("type"), (body != nullptr ? body : heading)->properties,
                         file->isVersion3};
}

std::string GodotProject::scriptOf(const GodotValue* reference)
{
    const std::filesystem::path path = pathOf(reference);
    if (path.empty()) {
        const std::optional<GodotResource> inScene = resource(reference);
        return inScene ? inScene->properties.text("script/source") : "";
    }
    const auto [known, isNew] = m_scripts.try_emplace(path);
    if (!isNew) return known->second;
    if (const Result<std::string> source = m_map.readNamed(path, m_read)) known->second = *source;
    return known->second;
}

std::optional<Art::Sprite> GodotProject::textureOf(const GodotValue* reference)
{
    const auto isImage = [](const std::filesystem::path& path) {
        return !path.empty() && path.extension() != ".tres" && path.extension() != ".res";
    };
    if (const std::filesystem::path path = pathOf(reference); isImage(path)) return Art::Sprite{path};
    const std::optional<GodotResource> texture = resource(reference);
    if (!texture) return std::nullopt;
    const GodotValue* atlas = texture->properties.find("atlas");
    const std::filesystem::path path = pathOf(atlas != nullptr ? atlas : texture->properties.find("diffuse_texture"));
    return isImage(path) ? std::optional(Art::Sprite{path, texture->properties.rect("region")}) : std::nullopt;
}

}  // namespace broadscope
