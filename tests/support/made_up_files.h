#pragma once

#include "core/formats/load_level.h"

#include <map>

namespace broadscope::test {

/// Files that exist only for a reader. Single quotes in them become double ones.
class MadeUpFiles {
public:
    MadeUpFiles(std::initializer_list<std::pair<const std::string, std::string>> files);

    std::map<std::string, std::string> bytes;

    [[nodiscard]] LoadOptions options(ImportChoices choices = {}) const;
    [[nodiscard]] Result<LoadedLevel> load(const std::string& path, ImportChoices choices = {}) const
    {
        return loadLevel(path, options(std::move(choices)));
    }

    /// Throws if it cannot be read.
    [[nodiscard]] Level level(const std::string& path, ImportChoices choices = {}) const;
    /// Empty if it can be read.
    [[nodiscard]] std::string error(const std::string& path, ImportChoices choices = {}) const;
};

/// An orthogonal Tiled map of 4 x 2 tiles of 16 px, around some XML.
std::string tmx(const std::string& inside, const std::string& attributes = "orientation='orthogonal'");

}  // namespace broadscope::test
