#include "tests/support/made_up_files.h"

#include "tests/support/run.h"

namespace broadscope::test {

MadeUpFiles::MadeUpFiles(std::initializer_list<std::pair<const std::string, std::string>> files) : bytes(files)
{
    for (auto& file : bytes) file.second = doubleQuoted(file.second);
}

LoadOptions MadeUpFiles::options(ImportChoices choices) const
{
    return {std::move(choices), [this](const std::filesystem::path& path) -> Result<std::string> {
                const auto found = bytes.find(path.string());
                if (found == bytes.end())
                    return Diagnostic{path.string(), {}, "cannot be read: No such file or directory"};
                return found->second;
            }};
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
