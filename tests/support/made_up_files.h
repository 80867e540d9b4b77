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
    /// If `BROADSCOPE_SEEDS` names a folder, it also saves the files there as a bundle, for the fuzzer to start from.
    [[nodiscard]] Result<LoadedLevel> load(const std::string& path, ImportChoices choices = {}) const;

    /// Reads several files from one text, in which a line "@@@ NAME" starts each. Also returns the first one's name.
    static std::pair<std::string, MadeUpFiles> fromBundle(std::string_view bundle);

    /// Throws if it cannot be read.
    [[nodiscard]] Level level(const std::string& path, ImportChoices choices = {}) const;
    /// Empty if it can be read.
    [[nodiscard]] std::string error(const std::string& path, ImportChoices choices = {}) const;
};

/// An orthogonal Tiled map of 4 x 2 tiles of 16 px, around some XML.
std::string tmx(const std::string& inside, const std::string& attributes = "orientation='orthogonal'");

}  // namespace broadscope::test
