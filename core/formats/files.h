#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <functional>

namespace broadscope {

/// The whole of a file, up to the size limit.
Result<std::string> readFile(const std::filesystem::path& path);

/// How a reader gets the other files that a map names.
using FileReader = std::function<Result<std::string>(const std::filesystem::path&)>;

/// A path as it is written inside `file`, perhaps with Windows' backslashes.
std::filesystem::path resolveBeside(const std::filesystem::path& file, std::string relative);

}  // namespace broadscope
