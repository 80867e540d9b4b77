#include "core/formats/files.h"

#include "core/base/limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace broadscope {

Result<std::string> readFile(const std::filesystem::path& path)
{
    const auto refuse = [&](std::string cause) { return Diagnostic{path.string(), {}, std::move(cause)}; };
    const auto systemRefusal = [&] { return refuse("cannot be read: " + std::generic_category().message(errno)); };
    const std::string tooLarge = "is larger than the limit of " + std::to_string(limits::fileBytes >> 20U) + " MB";

    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) return refuse("is a folder, not a file");
    std::string bytes;
    if (const auto size = std::filesystem::file_size(path, ignored); !ignored) {
        if (size > limits::fileBytes) return refuse(tooLarge);
        bytes.reserve(size);
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) return systemRefusal();

    // The file is read in pieces, because a pipe has no size to check beforehand.
    std::array<char, 65536> piece{};
    while (stream.read(piece.data(), piece.size()).gcount() > 0) {
        bytes.append(piece.data(), static_cast<std::size_t>(stream.gcount()));
        if (bytes.size() > limits::fileBytes) return refuse(tooLarge);
    }
    if (stream.bad()) return systemRefusal();
    return bytes;
}

std::filesystem::path resolveBeside(const std::filesystem::path& file, std::string relative)
{
    std::ranges::replace(relative, '\\', '/');
    return (file.parent_path() / relative).lexically_normal();
}

}  // namespace broadscope
