#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>

namespace broadscope {

/// Reads a whole file. It fails if the file is larger than the size limit.
Result<std::string> readFile(const std::filesystem::path& path);

/// Reads a file that another file refers to. Tests pass one that reads from memory.
using FileReader = std::function<Result<std::string>(const std::filesystem::path&)>;

/// Resolves a path that is written inside `file`, relative to that file's folder. Backslashes count as slashes.
std::filesystem::path resolveBeside(const std::filesystem::path& file, std::string relative);

}  // namespace broadscope
