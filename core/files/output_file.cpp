#include "core/files/output_file.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

bool mayReplace(const OutputFile& output, FileKind existing)
{
    const auto isLevel = [](FileKind kind) { return kind == FileKind::Level || kind == FileKind::SavedRun; };
    if (existing == FileKind::Unknown) return output.confirmed;
    return existing == output.kind || (output.confirmed && isLevel(existing) && isLevel(output.kind));
}

}  // namespace

std::optional<Diagnostic> checkOverwrite(const OutputFile& output)
{
    const auto refuse = [&](std::string cause) { return Diagnostic{output.path.string(), {}, std::move(cause)}; };
    std::error_code ignored;
    if (std::filesystem::is_directory(output.path, ignored)) return refuse("is a folder, not a file");
    if (!std::filesystem::is_regular_file(output.path, ignored)) return std::nullopt;
    for (const std::filesystem::path& input : output.inputs) {
        if (std::filesystem::equivalent(input, output.path, ignored))
            return refuse("is an input file, and is never written over; choose another name");
    }
    if (std::filesystem::is_empty(output.path, ignored)) return std::nullopt;
    const FileKind existing = kindOfFile(output.path);
    if (mayReplace(output, existing)) return std::nullopt;
    return refuse(fmt::format("is {}, and is never written over with {}; choose another name, or delete it first",
                              describe(existing), describe(output.kind)));
}

OutputFile exportOutput(const Level& level, ExportFormat format, const std::filesystem::path& path)
{
    OutputFile output{path, fileKindOf(format)};
    if (level.setup.link) output.inputs.push_back(level.setup.link->path());
    return output;
}

}  // namespace broadscope
