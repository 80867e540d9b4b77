#include "tests/support/made_up_files.h"

#include "tests/support/run.h"

#include <QByteArray>

#include <fstream>

namespace broadscope::test {

MadeUpFiles::MadeUpFiles(std::initializer_list<std::pair<const std::string, std::string>> files) : bytes(files)
{
    for (auto& file : bytes) file.second = doubleQuoted(file.second);
}

LoadOptions MadeUpFiles::options(ImportChoices choices) const
{
    return {std::move(choices), [this](const std::filesystem::path& path) -> Result<std::string> {
                // Made-up files have no drive, which Windows adds to an absolute path.
                const auto found = bytes.find((path.root_directory() / path.relative_path()).generic_string());
                if (found == bytes.end())
                    return Diagnostic{path.string(), {}, "cannot be read: No such file or directory"};
                return found->second;
            }};
}

Result<LoadedLevel> MadeUpFiles::load(const std::string& path, ImportChoices choices) const
{
    if (const std::filesystem::path seeds = qgetenv("BROADSCOPE_SEEDS").toStdString();
        !seeds.empty() && bytes.contains(path)) {
        std::string bundle = "@@@ " + path + '\n' + bytes.at(path);
        for (const auto& [name, content] : bytes) {
            if (name != path) bundle.append("\n@@@ ").append(name).append("\n").append(content);
        }
        const std::string name = std::to_string(std::hash<std::string>()(bundle));
        std::ofstream(seeds / (name + std::filesystem::path(path).extension().string()), std::ios::binary) << bundle;
    }
    return loadLevel(path, options(std::move(choices)));
}

std::pair<std::string, MadeUpFiles> MadeUpFiles::fromBundle(std::string_view bundle)
{
    constexpr std::string_view mark = "\n@@@ ";
    std::string first;
    MadeUpFiles files(std::initializer_list<std::pair<const std::string, std::string>>{});
    for (bundle.remove_prefix(std::min(bundle.size(), mark.size() - 1)); !bundle.empty();) {
        const std::string_view part = bundle.substr(0, bundle.find(mark));
        const std::string name(part.substr(0, part.find('\n')));
        if (files.bytes.empty()) first = name;
        files.bytes[name] = part.substr(std::min(part.size(), name.size() + 1));
        bundle.remove_prefix(std::min(bundle.size(), part.size() + mark.size()));
    }
    return {first, std::move(files)};
}

Level MadeUpFiles::level(const std::string& path, ImportChoices choices) const
{
    Result<LoadedLevel> loaded = load(path, std::move(choices));
    if (!loaded) throw std::invalid_argument(loaded.error().text());
    return std::move(loaded->level);
}

std::string MadeUpFiles::error(const std::string& path, ImportChoices choices) const
{
    const Result<LoadedLevel> loaded = load(path, std::move(choices));
    return loaded ? std::string() : loaded.error().text();
}

std::string tmx(const std::string& inside, const std::string& attributes)
{
    return "<?xml version='1.0'?>\n<map " + attributes + " width='4' height='2' tilewidth='16' tileheight='16'>\n" +
           inside + "\n</map>";
}

}  // namespace broadscope::test
